"""The one place that decides who may do what, including the rights that a host gives its users.

A command or a panel names one of the `Permission` constants. Where the answer also depends on a command's keys, its
`authorize` calls one of the `require_` functions. Each of them raises the refusal `not_allowed`.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ..rules import guests, moves, turn_order
from ..rules.actors import Guest
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import Token, TokenId, UserId
from .context import Context

# The keys of `token` that say what is in the host. Only the leader may send them.
HOST_KEYS = frozenset({"at", "name", "size", "elevation", "sheet", "buffs", "palette", "placed_by", "start", "copy_of"})
# The other keys of `token` that a player may send. Players are trusted with sides.
SIDE_KEYS = frozenset({"npc", "party"})
PLAYER_KEYS = SIDE_KEYS | {"owner"}
# The keys of a table sync that only a GM's page is trusted with.
GM_REPORT_KEYS = frozenset({"scale", "turn", "down", "users", "badges", "sights"})


@dataclass(frozen=True)
class Permission:
    """A kind of sender. `description` is for the docs, and `message` is the variant of `not_allowed` for others."""

    description: str
    allows: Callable[[Context], bool]
    message: str = "gm_only"

    def require(self, context: Context) -> None:
        """Refuses unless the sender is of this kind."""
        if not self.allows(context):
            raise Refusal(ErrorCode.NOT_ALLOWED, "spectator" if context.actor.role == "spectator" else self.message)


def _owns_current_turn(context: Context) -> bool:
    tokens = turn_order.sharing_turn(context.table, context.table.turns.token)
    return context.actor.role == "player" and any(map(context.actor.owns_or_shares, tokens))


ANYONE = Permission("anybody", lambda context: True)
PLAYERS = Permission("GM, player", lambda context: context.actor.role != "spectator")
GMS = Permission("GM", lambda context: context.actor.is_gm)
LEADER = Permission("the leader", lambda context: context.actor.is_leader, "leader_only")
TURN_OWNER = Permission(
    "GM, or the owner of the token whose turn it is",
    lambda context: context.actor.is_gm or _owns_current_turn(context),
)
# A guest's first change of the settings creates a room, with them as its GM.
SETTINGS_EDITORS = Permission(
    "GM, or somebody in no room", lambda context: context.actor.is_gm or isinstance(context.actor, Guest)
)


def may_move(context: Context, token: Token) -> bool:
    """Tells whether the host lets the sender move this token."""
    movable = context.actor.movable
    return movable is None or token.id in movable


def may_walk(context: Context, token: Token) -> bool:
    """Tells whether the host lets the sender move this token, and its mount if it has one."""
    return may_move(context, token) and may_move(context, context.table.mount_or_self(token))


def may_act_for(context: Context, token: Token) -> bool:
    """Tells whether the sender has rights on the token. An owner keeps them while the host forbids moving it."""
    return may_move(context, token) or context.actor.owns_or_shares(token)


def may_acknowledge(context: Context) -> bool:
    """Tells whether the sender's acknowledgement removes an effect. Only the leader is asked to carry effects out."""
    return context.actor.is_leader


def require_may_report(context: Context, keys: Collection[str]) -> None:
    """Refuses a table sync with keys that the sender may not report. Anybody may send `done`."""
    if any(key != "done" for key in keys):
        LEADER.require(context)
    if not GM_REPORT_KEYS.isdisjoint(keys):
        GMS.require(context)


def require_may_move(context: Context, token_id: TokenId) -> None:
    """Refuses if the host does not let the sender move the token. An unknown token is left for the handler."""
    token = context.visibility.find(token_id)
    if token and not may_move(context, token):
        raise _not_movable(token)


def require_may_act_for(context: Context, token_id: TokenId, *, and_mount: bool = False) -> None:
    """Refuses if the host gives the sender no rights on the token. `and_mount` is for a command that acts on that."""
    token = context.visibility.find(token_id)
    if not token:
        return
    for each in (token, context.table.mount_or_self(token)) if and_mount else (token,):
        if not may_act_for(context, each):
            raise Refusal(ErrorCode.NOT_ALLOWED, "no_rights", token=each)


def require_may_unlink(context: Context, token_id: TokenId) -> None:
    """Refuses to end a hold or a ride unless the sender has rights on one of its two tokens."""
    token = context.visibility.find(token_id)
    if not (token and token.link and may_act_for(context, context.table.tokens[token.link.carrier])):
        require_may_act_for(context, token_id)


def require_may_set_round(context: Context, round: int) -> None:
    """Refuses a player who would stop turns, or go to any round but this one or the next (R6)."""
    if round - context.table.turns.round not in (0, 1):
        GMS.require(context)


def require_may_walk(context: Context, token_id: TokenId) -> None:
    """Refuses a move unless the sender may move both the token and the one that really walks, such as its mount."""
    require_may_move(context, token_id)
    token = context.visibility.find(token_id)
    if token and not may_walk(context, token):
        raise _not_movable(context.table.mount_or_self(token))


def require_may_drop(context: Context, token_id: TokenId, dismount: bool | None = None) -> None:
    """Refuses a drop of a token that is not the sender's to move. A ruled drop of a rider walks its mount."""
    if context.actor.movable is None:
        return
    moves_mount = moves.is_drop_ruled(context.table, context.actor) if dismount is None else not dismount
    if moves_mount:
        require_may_walk(context, token_id)
    else:
        require_may_move(context, token_id)


def require_may_update_token(context: Context, token_id: TokenId, keys: Collection[str], owner: UserId | None) -> None:
    """Refuses a `token` command with keys that are not the sender's to set. `owner` is the new owner, if given."""
    if not HOST_KEYS.isdisjoint(keys):
        LEADER.require(context)
    if not (HOST_KEYS | PLAYER_KEYS).issuperset(keys):
        GMS.require(context)
    if not SIDE_KEYS.isdisjoint(keys):
        # Otherwise a player could make any token an enemy, grab it and carry it away.
        require_may_act_for(context, token_id)
    if "owner" in keys and not _may_change_owner(context, token_id, owner):
        raise Refusal(ErrorCode.NOT_ALLOWED, "gm_only")


def _may_change_owner(context: Context, token_id: TokenId, new_owner: UserId | None) -> bool:
    """A player may claim a token that no user owns, and give up their own, unless the host decides who owns what."""
    actor = context.actor
    if actor.is_gm:
        return True
    if actor.movable is not None or new_owner not in (None, actor.user):
        return False
    token = context.visibility.find(token_id)
    # A save from another sidecar names owners who are not users here.
    if token is None or token.owner is None or token.owner not in context.table.users or actor.owns(token):
        return True
    owner = context.table.users[token.owner]
    # A guest who comes back under another name is another user, and so is one who comes back without the bookmark.
    return not owner.online and (guests.is_guest(token.owner) or guests.id_for(owner.name) == actor.user)


def _not_movable(token: Token) -> Refusal:
    return Refusal(ErrorCode.NOT_ALLOWED, "not_movable", token=token)
