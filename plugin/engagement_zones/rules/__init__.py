"""The rulebook: frozen state in, new state and events out. No I/O, no clock and no wording.

Every change goes through `gate.apply`. Numbers such as Z4 are those of docs/rules.md.
"""
