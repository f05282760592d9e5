"""Numbers that tell tokens of one name apart. Once given, a number stays until the token is renamed."""

from . import typed
from .pieces import Token
from .table import Table


def numbered(table: Table, name: str) -> Table:
    """Numbers the tokens called `name`. A hidden one waits for its number: a gap would betray it (V1)."""
    key = typed.fold(name)
    known = [token for token in table.tokens.values() if typed.fold(token.name) == key and _is_known(token)]
    if len(known) < 2:
        return table
    shelved = [token for token in table.shelf.values() if typed.fold(token.name) == key]
    last = max(token.suffix for token in known + shelved)
    for token in known:
        if not token.suffix:
            last += 1
            table = table.edit(token, suffix=last)
    return table


def _is_known(token: Token) -> bool:
    return bool(token.suffix) or not token.hidden_from
