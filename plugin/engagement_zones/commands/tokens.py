"""Commands that tell the rules which tokens are on the table, and what they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Annotated, cast

from ..protocol import fields as field_builders
from ..protocol.types import (
    UNSET,
    BoundedNumber,
    HiddenFrom,
    Identifier,
    MaxItems,
    Name,
    NonNegative,
    Position,
    Positive,
    ReadWith,
    SheetFields,
    Text,
    TokenIds,
    Unset,
    UserIds,
)
from ..rules import consequences, moves, side_guesses, tokens
from ..rules.errors import ErrorCode, Refusal
from ..rules.limits import require_within
from ..rules.model import Token, TokenChanges, TokenId, UserId
from ..rules.outcome import Outcome
from ..rules.phrases import Phrase, phrase, quote
from ..rules.table import Table
from ..rules.visibility import ChatVisibility
from . import permissions
from .base import Change, ConfirmableChange, TokenChange, command
from .context import Context
from .history import UndoPolicy

Party = Annotated[str, ReadWith(partial(field_builders.name, post_load=str.strip))]
Heads = Annotated[
    int, ReadWith(partial(field_builders.number_or_text, "heads", 1, "heads", post_load=int), "number | string")
]
Movement = Annotated[float, ReadWith(partial(field_builders.number_or_text, "movement_m", 0, "m"), "number | string")]


@dataclass(frozen=True, kw_only=True)
class TokenValues:
    """The base of keys that set the token's field of the same name. A key that is left out changes nothing."""

    def given(self) -> dict[str, object]:
        """Returns the optional keys that were sent."""
        values = {spec.name: getattr(self, spec.name) for spec in fields(self) if spec.default is UNSET}
        return {name: value for name, value in values.items() if value is not UNSET}

    def changes(self, *, except_for: tuple[str, ...] = ()) -> TokenChanges:
        """Returns the keys that were sent, as changes to a token."""
        changes = {name: value for name, value in self.given().items() if name not in except_for}
        if "party" in changes:
            changes["party"] = changes["party"] or ""
        return cast(TokenChanges, changes)


@dataclass(frozen=True, kw_only=True)
class Side(TokenValues):
    """The side of a token that the room sees for the first time."""

    npc: bool | Unset = UNSET
    party: Party | Unset = UNSET


@dataclass(frozen=True, kw_only=True)
class RosterChange(TokenValues, ConfirmableChange):
    """What `token` and `roster` share."""

    npc: bool | Unset = UNSET
    party: Party | Unset | None = UNSET
    owner: UserId | Unset | None = UNSET
    co_owners: UserIds | Unset = UNSET
    hidden_from: HiddenFrom | Unset = UNSET
    heads: Heads | Unset | None = UNSET
    movement_m: Movement | Unset | None = UNSET
    abilities: Annotated[Mapping[Identifier, bool | None], MaxItems("table_rows")] | Unset = UNSET

    needs_enabled = False

    def apply_values(self, table: Table, edited: Sequence[Token], changes: TokenChanges) -> Table:
        """Applies the changes, and `abilities`, which adds to each token's earlier overrides."""
        table = tokens.update(table, edited, changes)
        return table if self.abilities is UNSET else tokens.override_abilities(table, edited, self.abilities)

    @property
    def undo_policy(self) -> UndoPolicy:
        # Undoing what the host has reported would not change the host.
        is_from_host = not permissions.HOST_KEYS.isdisjoint(self.given())
        return UndoPolicy.NO_STEP if is_from_host else UndoPolicy.STEP_IF_CONSEQUENCES

    def cause(self, before: Table, after: Table) -> Phrase:
        edited = [
            token
            for token in after.tokens.values()
            if _side_and_heads(token) != _side_and_heads(before.tokens[token.id])
        ]
        if not (seen := ChatVisibility(after).visible(edited)):
            return super().cause(before, after)
        key = "change-side" if self.heads is UNSET else "change-heads"
        return phrase(key, tokens=consequences.names_or_count(seen))


def _side_and_heads(token: Token) -> object:
    return token.npc, token.party, token.heads


@command("token")
class SetToken(RosterChange, TokenChange):
    """Adds a token, or changes the keys that are given. A changed `at` is a free drop.

    `start` (a side) and `copy_of` count only when the token is new. One that has neither, but has `placed_by` (a
    user's name, or blank), waits for `confirm_sides`. `palette` is the text of its chat palette.
    """

    at: Position | Unset = UNSET
    name: Name | Unset = UNSET
    size: NonNegative | Unset = UNSET
    elevation: BoundedNumber | Unset = UNSET
    sheet: SheetFields | Unset = UNSET
    buffs: Annotated[tuple[Name, ...], MaxItems("sheet_fields")] | Unset = UNSET
    palette: Text | Unset = UNSET
    placed_by: Name | Unset = UNSET
    start: Side | Unset = UNSET
    copy_of: TokenId | Unset = UNSET

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        owner = None if self.owner is UNSET else self.owner
        permissions.require_may_update_token(context, self.token, self.given().keys(), owner)

    def run(self, context: Context) -> Outcome:
        table = context.table
        known = tokens.find_known(table, self.token)
        if known and not context.visibility.sees(known):
            raise Refusal(ErrorCode.UNKNOWN_TOKEN)
        changes = self.changes(except_for=("at", "start", "copy_of", "abilities"))
        if self.token not in table.tokens:
            table = self._add(context)
            # Even with its old name, a token that arrives may need a number.
            changes.setdefault("name", table.tokens[self.token].name)
        table = self.apply_values(table, [table.tokens[self.token]], changes)
        token = table.tokens[self.token]
        if self.at is UNSET or self.at == token.at:
            return Outcome(table)
        return replace(moves.free_drop(table, token, self.at), arrived=None)

    def changes_nothing(self, context: Context) -> bool:
        """Tells whether the token exists and already has every value that is given."""
        token = context.visibility.find(self.token)
        changes = self.changes(except_for=("start", "copy_of"))
        return token is not None and self.abilities is UNSET and replace(token, **changes) == token

    def _add(self, context: Context) -> Table:
        if self.at is UNSET:
            if context.actor.is_leader:
                raise Refusal(ErrorCode.BAD_COMMAND, "new_token", field="at")
            raise Refusal(ErrorCode.UNKNOWN_TOKEN)
        original = tokens.find_known(context.table, None if self.copy_of is UNSET else self.copy_of)
        if original:
            initial = tokens.inherited_from(original)
        elif self.start is UNSET:
            initial = TokenChanges(needs_side=self.placed_by is not UNSET)
        else:
            initial = self.start.changes()
        return tokens.add(context.table, self.token, self.at, initial)


@command("roster")
class EditRoster(RosterChange):
    """Changes many tokens at once. `movement` is `movement_m` as a GM types it, in the table's unit."""

    tokens: TokenIds
    out_of_play: bool | Unset = UNSET
    movement: Name | Unset = UNSET

    permission = permissions.GMS

    @property
    def undo_policy(self) -> UndoPolicy:
        # Taking tokens out of play is a rule.
        return super().undo_policy if self.out_of_play is UNSET else UndoPolicy.STEP

    def run(self, context: Context) -> Outcome:
        selected = context.tokens(self.tokens)
        changes = self.changes(except_for=("out_of_play", "movement", "abilities"))
        if self.movement is not UNSET:
            changes["movement_m"] = _read_movement_m(context.table, self.movement)
        table = self.apply_values(context.table, selected, changes)
        if self.out_of_play is UNSET:
            return Outcome(table)
        return tokens.set_all_out_of_play(table, selected, self.out_of_play)


def _read_movement_m(table: Table, text: str) -> float | None:
    if not text.strip():
        return None
    length_m = table.settings.parse_length_m(text)
    if length_m is None:
        raise Refusal(ErrorCode.BAD_COMMAND, "number", field="movement", value=quote(text), minimum=0)
    if length_m < 0:
        raise Refusal(ErrorCode.BAD_COMMAND, "too_small", field="movement", value=quote(text), minimum=0)
    require_within("coordinate", length_m)
    return length_m


@command("confirm_sides")
class ConfirmSides(ConfirmableChange):
    """Says whether each token is an NPC. Any other that has no owner gets its likely one (T17)."""

    npc: Annotated[Mapping[TokenId, bool], MaxItems("tokens")]

    permission = permissions.GMS
    undo_policy = UndoPolicy.STEP_IF_CONSEQUENCES

    def run(self, context: Context) -> Outcome:
        table = context.table
        for token in context.tokens(self.npc):
            table = table.edit(token, **side_guesses.changes_for(table, token, npc=self.npc[token.id]))
        return Outcome(table)


@command("remove")
class RemoveToken(TokenChange):
    """Deletes a token. With `keep`, it gets its side and owner back if it returns."""

    keep: bool = False

    permission = permissions.LEADER
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def run(self, context: Context) -> Outcome:
        return Outcome(tokens.remove(context.table, context.token(self.token), keep=self.keep))


@command("table")
class SetTableSize(Change):
    """The table's size in cells, from 0,0."""

    width: Positive
    height: Positive

    permission = permissions.LEADER
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def run(self, context: Context) -> Outcome:
        return Outcome(replace(context.table, bounds=(self.width, self.height)))
