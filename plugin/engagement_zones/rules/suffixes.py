"""Numbers that tell tokens of one name apart. Once given, a number stays until the token is renamed."""

from collections.abc import Iterable
from dataclasses import replace

from .model import Token, TokenId
from .table import Table
from .text_parsing import normalize


def assign(table: Table, names: Iterable[str]) -> Table:
    """Numbers the tokens that share these names. A hidden one gets no number yet, since a gap would reveal it (V1)."""
    given: dict[TokenId, Token] = {}
    for key in set(map(normalize, names)):
        known = [token for token in table.tokens_by_name[key] if token.suffix or not token.hidden_from]
        if len(known) > 1:
            removed = [token for token in table.removed_tokens.values() if normalize(token.name) == key]
            first = max(token.suffix for token in known + removed) + 1
            unnumbered = (token for token in known if not token.suffix)
            given |= {token.id: replace(token, suffix=number) for number, token in enumerate(unnumbered, first)}
    return table.with_tokens(given)
