"""Guesses a new token's side and owner, from who put it down and from its sheet, for a GM to confirm (T17)."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from . import guests
from .model import Token, TokenChanges, UserId
from .sheets import Field
from .table import Table
from .text_parsing import normalize, parse_names

# Fields that sheet tools write for only one sort of character, and those that name a character's player.
MONSTER_FIELDS = parse_names("特殊能力*,弱点*,知名度*,生息地,戦利品*,部位数,先制値,*:HP,HP#,HP(*),Challenge")
CHARACTER_FIELDS = parse_names("冒険者レベル,経験点,種族,器用度,敏捷度,俊敏,キャラクターレベル,侵蝕率,Class")
PLAYER_FIELDS = parse_names("PL,PL名,プレイヤー,プレイヤー名,Player")


@dataclass(frozen=True, slots=True)
class Guess:
    """`field` is given for the reason `sheet`, and `owner` for the reason `player` if it is known which that was."""

    npc: bool
    reason: Literal["player", "sheet", "no_character"]
    field: str = ""
    owner: UserId | None = None


def unconfirmed(table: Table) -> list[Token]:
    """Returns the tokens in play that have arrived without a side, and have not been given one since."""
    return [token for token in table.tokens.values() if token.needs_side and not token.out_of_play]


def guess(table: Table, token: Token) -> Guess:
    """Returns the likely side and owner. A player puts down only their own side, even if it is a horse."""
    placers = _users_named(table, token.placed_by)
    if placers and all(table.users[user].role != "gm" for user in placers):
        return Guess(False, "player", owner=_only_player(table, placers))
    if field := _first_field(token, MONSTER_FIELDS):
        return Guess(True, "sheet", field.label)
    player_field = _first_field(token, PLAYER_FIELDS)
    if field := player_field or _first_field(token, CHARACTER_FIELDS):
        owner = _only_player(table, _users_named(table, player_field.value)) if player_field else None
        return Guess(False, "sheet", field.label, owner)
    return Guess(True, "no_character")


def changes_for(table: Table, token: Token, *, npc: bool) -> TokenChanges:
    """Returns the changes that put the token on one side, and give a character its likely owner."""
    changes = TokenChanges(npc=npc, needs_side=False)
    owner = guess(table, token).owner
    if owner and not npc and not token.owner:
        changes["owner"] = owner
    if table.settings.sides == "party" and not token.party:
        parties = Counter(each.party for each in table.tokens.values() if each.party and each.npc == npc)
        changes["party"] = parties.most_common(1)[0][0] if parties else "NPC" if npc else "PC"
    return changes


def _first_field(token: Token, patterns: tuple[str, ...]) -> Field | None:
    return next((field for pattern in patterns for field in token.sheet.matching(pattern)), None)


def _users_named(table: Table, name: str) -> list[UserId]:
    """Somebody who has the shim is a guest for the moment before their page has a seat, so users come first."""
    named = [key for key, user in table.users.items() if name and normalize(user.name) == normalize(name)]
    present = [user for user in named if table.users[user].online] or named
    return [user for user in present if not guests.is_guest(user)] or present


def _only_player(table: Table, users: list[UserId]) -> UserId | None:
    return users[0] if len(users) == 1 and table.users[users[0]].role == "player" else None
