"""Keeps the state `flying` in step with a token's mode of movement (W6)."""

import re
from dataclasses import replace

from . import allowances
from .model import Token
from .table import Table

# In a mode's note, which is normalized.
_FLYING_WORDS = re.compile(r"飛行|飛翔|\bfl(y|ying|ight)\b")


def follow_modes(before: Table, table: Table) -> Table:
    """Sets or clears `flying` on each token that has changed to or from a mode that flies. Others keep what was set."""
    changed = {}
    for token in table.tokens.values():
        old = before.tokens.get(token.id)
        if old and table.settings is before.settings and _mode_sources(old) == _mode_sources(token):
            continue
        flies = _mode_flies(table, token)
        if flies != (old is not None and _mode_flies(before, old)):
            changed[token.id] = replace(token, states=token.states | {"flying"} if flies else token.states - {"flying"})
    return table.with_tokens(changed)


def _mode_sources(token: Token) -> object:
    return token.mode, token.sheet, token.palette


def _mode_flies(table: Table, token: Token) -> bool:
    # A movement that a GM has typed changes how far the token goes, but not how.
    modes = allowances.modes(table, replace(token, movement_m=None))
    return bool(modes) and bool(_FLYING_WORDS.search(modes[token.mode if token.mode < len(modes) else 0].note))
