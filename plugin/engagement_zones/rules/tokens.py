"""Adds, updates and removes tokens, as the host and the GM report them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from . import abilities, declaring, suffixes
from .geometry import Point
from .limits import LIMITS, require_within
from .model import Token, TokenChanges, TokenId
from .outcome import Event, Outcome
from .sheets import Sheet
from .table import Table


def find_known(table: Table, token_id: TokenId | None) -> Token | None:
    """Returns a token that is on the table, or that was removed and may return."""
    if token_id is None:
        return None
    return table.tokens.get(token_id) or table.removed_tokens.get(token_id)


def add(table: Table, token_id: TokenId, at: Point, initial: TokenChanges) -> Table:
    """Puts a token on the table. One that was there before gets its old values back, in place of `initial`."""
    require_within("tokens", len(table.tokens) + 1)
    token = table.removed_tokens.get(token_id) or replace(Token(token_id, at), **initial)
    return replace(
        table,
        tokens={**table.tokens, token_id: replace(token, at=at)},
        removed_tokens=_without(table.removed_tokens, token_id),
    )


def inherited_from(original: Token) -> TokenChanges:
    """Returns the values that a copy takes from its original."""
    return TokenChanges(
        npc=original.npc,
        party=original.party,
        owner=original.owner,
        co_owners=original.co_owners,
        hidden_from=original.hidden_from,
        heads=original.heads,
        movement_m=original.movement_m,
        abilities=original.abilities,
        needs_side=original.needs_side,
        mode=original.mode,
    )


def update(table: Table, tokens: Sequence[Token], changes: TokenChanges) -> Table:
    """Changes the tokens, and numbers their namesakes if a name or its visibility is among the changes."""
    if "name" in changes:
        table = table.edit_all([token for token in tokens if token.name != changes["name"]], suffix=0)
    table = table.edit_all(tokens, **changes)
    if "npc" in changes or "party" in changes:
        table = table.edit_all([token for token in tokens if token.needs_side], needs_side=False)
    if changes.get("hidden_from") and not table.turns.round:
        newly_hidden = [table.tokens[token.id] for token in tokens if token.suffix and not token.hidden_from]
        table = suffixes.close_gaps(table, (token.name for token in newly_hidden))
    if "name" in changes or "hidden_from" in changes:
        table = suffixes.assign(table, (table.tokens[token.id].name for token in tokens))
    return table


def override_abilities(table: Table, tokens: Sequence[Token], changes: Mapping[str, bool | None]) -> Table:
    """Says which abilities the tokens have or lack, whatever their sheets say (T15)."""
    current = (table.tokens[token.id] for token in tokens)
    return table.with_tokens(
        {each.id: replace(each, abilities=abilities.overridden(each, changes)) for each in current}
    )


def set_all_out_of_play(table: Table, tokens: Sequence[Token], on: bool) -> Outcome:
    """Takes the tokens out of play, or puts them back (D6)."""
    events: list[Event] = []
    for token in tokens:
        outcome = declaring.set_out_of_play(table, table.tokens[token.id], on)
        table = outcome.table
        events += outcome.events
    return Outcome(table, tuple(events))


def remove(table: Table, token: Token, *, keep: bool) -> Table:
    """Deletes a token. With `keep`, it gets its side, owner and number back if it returns."""
    removed = table.removed_tokens
    if keep:
        kept = replace(token, sheet=Sheet(), buffs=(), palette="", zone=None, link=None, notice=None, last_move=None)
        removed = dict([*removed.items(), (token.id, kept)][-LIMITS["tokens"] :])
    return replace(table, tokens=_without(table.tokens, token.id), removed_tokens=removed)


def _without(tokens: Mapping[TokenId, Token], token_id: TokenId) -> dict[TokenId, Token]:
    return {key: token for key, token in tokens.items() if key != token_id}
