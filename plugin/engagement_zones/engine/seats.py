"""Questions about the seats in a room's state: who the leader is, and as which actor a seat acts."""

from dataclasses import replace

from ..commands.context import Context
from ..rules.actors import Actor
from ..rules.errors import ErrorCode, Refusal
from ..storage.room_state import RoomState, Seat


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
    actor = Actor(role, seat.user, is_leader=seat == leader(state), movable=movable)
    return Context(state.fight, actor, now, seat.host_features)


def update_online(state: RoomState) -> RoomState:
    """Returns the state in which exactly the users who have a seat are online."""
    seated, table = {seat.user for seat in state.seats}, state.table
    if all(user.online == (user_id in seated) for user_id, user in table.users.items()):
        return state
    users = {user_id: replace(user, online=user_id in seated) for user_id, user in table.users.items()}
    return state.with_table(replace(table, users=users))
