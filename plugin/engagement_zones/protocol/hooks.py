"""The messages of a connection that are not commands."""

import re
from typing import Any

from marshmallow import fields, validate

from ..rules.pieces import ROLES
from .commands import FACTS
from .kinds import Blob, Flag, Id, Many, Name, Number, Point, Whole, one_of, shape

# What a host can have, so that the sidecar offers no stand-in for it. docs/adapters.md explains each.
HOST_ABILITIES = ("dice", "sides", "owners", "hiding", "turns", "scale", "roles", "down", "own_table")


def _unguessable(**kwargs: Any) -> Name:
    return Name(
        validate=validate.Regexp(r"[\w-]{16,128}\Z", re.ASCII, error="Not 16 to 128 letters, digits, - or _."), **kwargs
    )


HELLO = shape(
    "Compares versions and sets the language. Result: `{version, key}`, the sidecar's version and public key.",
    protocol=Whole(required=True),
    language=Name(load_default="ja"),
)

ENTER = shape(
    "Takes a seat in `room`, or with null in a new room as its GM. `secret` is the user. Result: `{room, user}`, "
    "and an `update` with the whole view. Send it again for a new name, or after a gap in the updates. A room "
    "that was made with an `account` seats only browsers for which a GM has vouched; others get `{badge}`.",
    room=_unguessable(required=True, allow_none=True),
    secret=_unguessable(required=True),
    name=Name(load_default=""),
    has=Many(one_of(*HOST_ABILITIES), load_default=()),
    account=Id(),
)

_USER = shape(
    user=Id(required=True),
    name=Name(required=True),
    role=one_of(*ROLES, required=True),
    present=Flag(required=True),
    moves=Many(Id(), required=True),
)

SYNC = shape(
    "The chosen shim reports the host. `present` lists all tokens, so that the others go. `moved` holds moves that no "
    "shim claimed, each taken as a player's drop. `done` acknowledges effects. The keys from `scale` on are for a "
    "host that has such things, and need a GM. `users` lists all its accounts, and `badges` vouches for browsers.",
    tokens=Many(fields.Nested(FACTS["token"])),
    removed=Many(Id()),
    present=Many(Id(), None),
    moved=Many(fields.Nested(shape(token=Id(required=True), at=Point(required=True)))),
    table=fields.Nested(FACTS["table"]),
    done=Many(Whole(), None),
    scale=fields.Nested(shape(cell_unit=Name(required=True), cell_distance=Number(required=True))),
    turn=fields.Nested(FACTS["turn"]),
    down=Many(fields.Nested(shape(token=Id(required=True), on=Flag(required=True)))),
    users=Many(fields.Nested(_USER), "users"),
    badges=Many(fields.Nested(shape(badge=_unguessable(required=True), user=Id(required=True))), "users"),
)

RELAY = shape(
    "Carries a remote player's sealed messages: `open` with their public key, then `sealed`, then `close`.",
    channel=_unguessable(required=True),
    open=Name(),
    sealed=Blob(),
    close=Flag(),
)

SEALED = shape(number=Whole(required=True), hook=Name(required=True), message=fields.Raw(required=True))

COMMAND_ID = shape(id=Id())

REPLAY = shape(room=Id(load_default="main"), by=Id(load_default="gm"), language=Name(load_default="ja"), id=Id())
