"""Numbers that tell tokens of one name apart. Once given, a number stays until the token is renamed."""

from collections.abc import Iterable
from dataclasses import replace

from . import typed
from .pieces import Token
from .table import Table


def numbered(table: Table, names: Iterable[str]) -> Table:
    """Numbers the tokens of these names. A hidden one waits for its number: a gap would betray it (V1)."""
    given: dict[str, Token] = {}
    for key in set(map(typed.fold, names)):
        known = [token for token in table.named[key] if token.suffix or not token.hidden_from]
        if len(known) > 1:
            shelved = [token for token in table.shelf.values() if typed.fold(token.name) == key]
            first = max(token.suffix for token in known + shelved) + 1
            waiting = (token for token in known if not token.suffix)
            given |= {token.id: replace(token, suffix=number) for number, token in enumerate(waiting, first)}
    return replace(table, tokens={**table.tokens, **given}) if given else table
