"""All that is stored of a room. A command turns one record into the next, in one transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..rules.outcome import Actor
from ..rules.undo import Fight
from ..views.viewer import Data, Viewer
from .accounts import Accounts
from .commands import Performed, Voice

RECEIPTS_KEPT = 128
# Chat that no shim has posted for this long a run is no longer news.
_LINES_KEPT = 200


@dataclass(frozen=True, slots=True)
class Seat:
    """One page of one user. It is a lease: it lapses with the worker that holds its connection."""

    id: str
    user: str
    language: str
    has: frozenset[str]
    worker: str
    address: Mapping[str, str]  # how the server reaches it


@dataclass(frozen=True, slots=True)
class Receipt:
    """The reply to a command, so that a retry gets the same and changes nothing."""

    number: int
    user: str
    command_id: str
    reply: str


@dataclass(frozen=True)
class Record:
    fight: Fight = field(default_factory=Fight)
    voice: Voice = field(default_factory=Voice)
    seats: tuple[Seat, ...] = ()
    effects: tuple[Data, ...] = ()  # not yet acknowledged
    effects_made: int = 0
    view_number: int = 0
    receipts: tuple[Receipt, ...] = ()
    claims: Mapping[str, tuple[str, float]] = field(default_factory=dict)  # user to a link's digest and its expiry
    visited: float | None = None  # when somebody last came or went
    accounts: Accounts = field(default_factory=Accounts)

    def role(self, seat: Seat) -> str:
        return self.fight.table.users[seat.user].role

    @cached_property
    def chosen(self) -> Seat | None:
        """The shim that reports the table and carries out effects: the longest seated GM's, or else player's.

        A host with accounts keeps tokens from a player's page and does not save its moves, so there all waits for a GM.
        """
        roles = ("gm",) if self.accounts.badges else ("gm", "player")
        able = (seat for seat in self.seats if self.role(seat) in roles)
        return min(able, key=lambda seat: self.role(seat) != "gm", default=None)

    def viewer(self, seat: Seat, now: float) -> Viewer:
        by = Actor(seat.user, self.role(seat), now, reports=seat is self.chosen)
        movable = self.accounts.moves.get(seat.user, frozenset()) if self.accounts.badges and not by.is_gm else None
        return Viewer(self.fight, by, seat.language, seat.has, movable)

    def with_seats(self, seats: Iterable[Seat]) -> "Record":
        seats, table = tuple(seats), self.fight.table
        present = {seat.user for seat in seats}
        users = {key: replace(user, online=key in present) for key, user in table.users.items()}
        fight = self.fight if users == table.users else replace(self.fight, table=replace(table, users=users))
        return replace(self, seats=seats, fight=fight)

    def after(self, done: Performed) -> "Record":
        if done.fight is self.fight and not done.effects:
            return self
        fresh = [{**effect, "id": number} for number, effect in enumerate(done.effects, self.effects_made + 1)]
        # Only the newest word on where a picture belongs counts.
        outdated = {*done.shown, *(effect.get("token") for effect in fresh)}
        tokens = done.fight.table.tokens
        kept = [e for e in self.effects if e["type"] == "chat" or (e["token"] in tokens and e["token"] not in outdated)]
        stale = [effect["id"] for effect in kept if effect["type"] == "chat"][:-_LINES_KEPT]
        effects = (*(effect for effect in kept if effect["id"] not in stale), *fresh)
        return replace(self, fight=done.fight, effects=effects, effects_made=self.effects_made + len(fresh))

    def with_receipt(self, user: str, command_id: str, reply: str) -> "Record":
        number = self.receipts[-1].number + 1 if self.receipts else 0
        return replace(self, receipts=(*self.receipts, Receipt(number, user, command_id, reply))[-RECEIPTS_KEPT:])
