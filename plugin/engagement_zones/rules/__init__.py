"""The rules of the game. Each takes a frozen table and returns a new one, with no I/O, clock or wording.

Numbers such as Z4 refer to docs/rules.md. The package `commands` decides who may apply which rule.
"""
