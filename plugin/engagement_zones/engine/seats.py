"""Questions about the seats in a room's state: who the leader is, and as which actor a seat acts."""

from collections.abc import Mapping
from dataclasses import replace

from ..commands.context import Context
from ..rules import former_owners, guests
from ..rules.actors import Actor
from ..rules.errors import ErrorCode, Refusal
from ..storage.room_state import Preview, RoomState, Seat


def find(state: RoomState, seat_id: str) -> Seat:
    """Returns the seat, or refuses if it has been removed."""
    for seat in state.seats:
        if seat.id == seat_id:
            return seat
    raise Refusal(ErrorCode.NO_ROOM)


def leader(state: RoomState) -> Seat | None:
    """Returns the seat that reports the table and carries out effects: the oldest GM's, or else the oldest player's.

    A host with accounts keeps tokens from a player's page and does not save its moves, so there only a GM can lead.
    """
    for role in ("gm",) if state.accounts.in_use else ("gm", "player"):
        for seat in state.seats:
            if state.table.users[seat.user].role == role:
                return seat
    return None


def context_for(state: RoomState, seat: Seat, now: float) -> Context:
    """Returns the context in which this seat's commands run and its view is built."""
    role = state.table.users[seat.user].role
    movable = None
    if state.accounts.in_use and role != "gm":
        movable = state.accounts.movable_tokens.get(seat.user, frozenset())
    leading = leader(state)
    actor = Actor(role, seat.user, is_leader=leading is not None and leading.id == seat.id, movable=movable)
    return Context(state.fight, actor, now, seat.host_features)


def update_online(state: RoomState) -> RoomState:
    """Returns the state in which exactly the users who have a seat, and the leader's guests, are online."""
    leading = leader(state)
    names = list(leading.guests.values()) if leading else []
    table = guests.set_present(state.table, names)
    online = {*(seat.user for seat in state.seats), *map(guests.id_for, names)}
    if any(user.online != (user_id in online) for user_id, user in table.users.items()):
        users = {user_id: replace(user, online=user_id in online) for user_id, user in table.users.items()}
        table = replace(table, users=users)
    followed = former_owners.follow_guests(table)
    if followed is not table:
        # Those who no longer own anything are forgotten.
        table = guests.set_present(followed, names)
    return state if table is state.table else state.with_table(table)


def with_guests(state: RoomState, seat: Seat, names: Mapping[str, str]) -> RoomState:
    """Returns the state in which this seat has reported these guests."""
    reported = tuple(replace(each, guests=names) if each.id == seat.id else each for each in state.seats)
    return update_online(replace(state, seats=reported))


def with_preview(state: RoomState, seat: Seat, preview: Preview | None) -> RoomState:
    """Returns the state in which this seat shows the preview to the others."""
    return replace(
        state, seats=tuple(replace(each, preview=preview) if each.id == seat.id else each for each in state.seats)
    )
