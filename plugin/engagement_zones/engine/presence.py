"""Entering and leaving a room."""

from dataclasses import replace

from ..rules import users
from ..rules.limits import LIMITS, require_within
from ..rules.model import UserId
from ..rules.table import Table
from ..storage.errors import StorageError
from ..storage.room_state import Accounts, ChatOptions, RoomState, Seat
from .room import Room, Transaction


def create(room: Room, seat: Seat, name: str, account_browser: str | None = None) -> None:
    """Stores a new room with the seat's user as its GM. `account_browser` is given in a host with accounts."""

    def transaction(state: RoomState, now: float) -> tuple[RoomState, None]:
        state = replace(
            state.with_table(users.set_user(state.table, seat.user, role="gm")),
            chat_options=ChatOptions(seat.language, has_dice="dice" in seat.host_features),
            accounts=Accounts({account_browser: seat.user}) if account_browser else Accounts(),
        )
        return _with_seat(state, seat, name, now), None

    _connect(room, seat, transaction, is_new_room=True)


def enter(room: Room, seat: Seat, name: str) -> None:
    """Adds the seat to an existing room, or replaces it, and sends it the whole view."""
    _connect(room, seat, lambda state, now: (_with_seat(state, seat, name, now), None), is_new_room=False)


def leave(room: Room, seat_id: str) -> None:
    """Removes the seat. If that cannot be stored now, it is tried again later."""
    with room.lock:
        room.connected_seats.discard(seat_id)
        room.clean_up()


def _connect(room: Room, seat: Seat, transaction: Transaction[None], *, is_new_room: bool) -> None:
    with room.lock:
        was_connected = seat.id in room.connected_seats
        room.connected_seats.add(seat.id)
        try:
            room.transact(transaction, whole_view_for=seat.id, create=is_new_room)
        except BaseException as error:
            if not was_connected:
                room.connected_seats.discard(seat.id)
            if isinstance(error, StorageError) and error.is_transient:
                # The store may have written the seat, and only its answer been lost.
                room.clean_up_later()
            raise


def _with_seat(state: RoomState, seat: Seat, name: str, now: float) -> RoomState:
    table = users.set_user(_with_space_for(state.table, seat.user), seat.user, name=" ".join(name.split()))
    # A seat that enters again keeps its place in the order, so the leader stays the leader.
    seats = {each.id: each for each in (*state.seats, seat)}
    require_within("users", len(seats))
    return replace(state.with_table(table), seats=tuple(seats.values()), visited_at=now)


def _with_space_for(table: Table, user_id: UserId) -> Table:
    """If the room has its greatest number of users, forgets one absent player who owns no token."""
    if user_id in table.users or len(table.users) < LIMITS["users"]:
        return table
    owners = {token.owner for token in (*table.tokens.values(), *table.removed_tokens.values())}
    for candidate, user in table.users.items():
        if user.role == "player" and not user.online and candidate not in owners:
            return replace(table, users={key: each for key, each in table.users.items() if key != candidate})
    return table
