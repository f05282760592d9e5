"""What the host and the GM tell the rules: settings, users, tokens and the table's size."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from . import declaring, moves, sight, suffixes
from .limits import LIMITS, require_within
from .outcome import Actor, Event, Outcome
from .pieces import Token, User
from .refusal import Refusal
from .table import Table

HOST_FACTS = frozenset({"at", "name", "size", "sheet", "buffs", "start", "copy_of"})
# What a copy takes over from its original, and a token keeps while it is off the floor.
ROSTER_FACTS = ("npc", "party", "owner", "hidden_from", "heads", "movement_m")


def settings(table: Table, values: Mapping[str, object]) -> Outcome:
    return Outcome(replace(table, settings=table.settings.changed(values)))


def user(table: Table, user: str, **changes: Any) -> Outcome:
    users = {**table.users, user: replace(table.users.get(user, User()), **changes)}
    require_within("users", len(users))
    if not any(each.role == "gm" for each in users.values()):
        raise Refusal("last_gm")
    return Outcome(replace(table, users=users))


def hand_over(table: Table, by: Actor, user: str) -> Outcome:
    if user not in table.users or by.user is None or user == by.user:
        raise Refusal("unknown_user")
    changed = {user: replace(table.users[user], role="gm"), by.user: replace(table.users[by.user], role="player")}
    return Outcome(replace(table, users={**table.users, **changed}))


def may_describe(table: Table, by: Actor, args: Mapping[str, Any]) -> bool:
    """Players are trusted with sides, may claim a token that has no owner, and may give up their own."""
    keys, known = args.keys() - {"token"}, table.tokens.get(args["token"])
    if by.role == "spectator" or (keys & HOST_FACTS and not by.reports):
        return False
    if by.is_gm:
        return True
    # A save from another sidecar names owners who can never come here.
    has_owner = known and sight.sees(by, known) and known.owner in table.users
    owners = {args.get("owner"), known.owner if known and has_owner else None}
    return keys <= HOST_FACTS | {"npc", "party", "owner"} and ("owner" not in keys or owners <= {None, by.user})


def token(table: Table, by: Actor, token: str, **changes: Any) -> Outcome:
    """`start` and `copy_of` count only for a token that the room has never seen."""
    start, at = changes.pop("start", {}), changes.pop("at", None)
    known, original = (table.tokens.get(key) or table.shelf.get(key) for key in (token, changes.pop("copy_of", "")))
    if known and not sight.sees(by, known):
        raise Refusal("unknown_token")
    if token not in table.tokens:
        if at is None:
            raise Refusal("bad_command", "new_token", field="at") if by.reports else Refusal("unknown_token")
        require_within("tokens", len(table.tokens) + 1)
        inherited = {key: getattr(original, key) for key in ROSTER_FACTS} if original else start
        known = replace(known, at=at) if known else Token(token, at, **inherited)
        table = replace(table, tokens={**table.tokens, token: known}, shelf=_without(table.shelf, token))
        changes.setdefault("name", known.name)
    if changes.get("name", table.tokens[token].name) != table.tokens[token].name:
        changes["suffix"] = 0
    table = _describe(table, [table.tokens[token]], changes)
    if at is None or at == table.tokens[token].at:
        return Outcome(table)
    return replace(moves.free_drop(table, table.tokens[token], at), arrived=None)


def _describe(table: Table, tokens: Sequence[Token], changes: Mapping[str, Any]) -> Table:
    table = table.edit_all(tokens, **{**changes, "party": changes["party"] or ""} if "party" in changes else changes)
    if not changes.keys() & {"name", "hidden_from"}:
        return table
    return suffixes.numbered(table, (table.tokens[token.id].name for token in tokens))


def roster(table: Table, tokens: Sequence[Token], out_of_play: bool | None = None, **changes: Any) -> Outcome:
    """The GM's desk: one change for many tokens."""
    events: list[Event] = []
    table = _describe(table, tokens, changes)
    if out_of_play is None:
        return Outcome(table)
    for each in tokens:
        taken = declaring.out_of_play(table, table.tokens[each.id], out_of_play)
        table = taken.table
        events += taken.events
    return Outcome(table, tuple(events), is_step=True)


def remove(table: Table, token: Token, keep: bool = False) -> Outcome:
    """With `keep`, the token has its side, owner and number again if it comes back."""
    shelf = table.shelf
    if keep:
        kept = replace(token, sheet=(), buffs=(), zone=None, link=None, notice=None)
        shelf = dict([*shelf.items(), (token.id, kept)][-LIMITS["tokens"] :])
    return Outcome(replace(table, tokens=_without(table.tokens, token.id), shelf=shelf))


def bounds(table: Table, width: float, height: float) -> Outcome:
    return Outcome(replace(table, bounds=(width, height)))


def restore(table: Table, saved: Table) -> Outcome:
    """A loaded save replaces the fight. The room keeps its users."""
    restored = replace(saved, users=table.users, wait=None, zones_made=max(saved.zones_made, *saved.zones, 0))
    return Outcome(restored, shown={token.id: token.at for token in saved.tokens.values()})


def _without(tokens: Mapping[str, Token], token: str) -> Mapping[str, Token]:
    return {key: each for key, each in tokens.items() if key != token} if token in tokens else tokens
