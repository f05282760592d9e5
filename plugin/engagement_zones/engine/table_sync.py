"""The leader's report on the host's table, which is applied as the commands that it stands for."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from ..chat_commands import hints
from ..commands import permissions
from ..commands.base import Change
from ..commands.context import Context
from ..commands.engaging import SetState
from ..commands.history import UndoPolicy
from ..commands.moves import Drop, DropTogether
from ..commands.settings import ChangeSettings
from ..commands.tokens import RemoveToken, SetTableSize, SetToken
from ..commands.turns import SetTurn
from ..commands.walls import SetSights, SetWalls, SightByUser, WallList
from ..protocol.replies import PlaceEffect, Reply, Result, success
from ..protocol.types import UNSET, Identifier, MaxItems, Name, Position, TokenIds, Unset
from ..rules import former_owners, guests, host_scale, turn_order
from ..rules.actors import Guest, System
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import TokenId
from ..rules.pausing import pausing
from ..rules.table import Table
from ..storage.room_state import RoomState, Seat
from ..views.effects import visible_effects
from . import accounts, changes, dispatch, seats
from .accounts import ConfirmedBrowser, HostAccount
from .dispatch import CommandResult

# A report that moves more tokens moves them at once, as one step. Each drop settles the whole table.
_MAX_SEPARATE_DROPS = 10


@dataclass(frozen=True)
class GuestMove:
    """A token that somebody without the shim has dragged. `guest` is their name, if it is known."""

    token: TokenId
    at: Position
    guest: Name | Unset = UNSET


@dataclass(frozen=True)
class HostScale:
    """The host's values for the settings of the same names."""

    cell_unit: Name
    cell_distance: float


@dataclass(frozen=True)
class TokenDownReport:
    """Whether the host shows a token as down. With `step` it is an undo step, and the page makes the host follow."""

    token: TokenId
    on: bool
    step: bool = False


@dataclass(frozen=True)
class TableSync:
    """The leader reports the host. `present` lists all tokens, so that the others are removed.

    `moved` holds drags that no shim reported, each taken as a player's drop. `guests` names all who are at the table
    without a shim, each under a key that outlasts a change of name. `done` acknowledges effects, and is ignored unless
    it comes from the leader. The keys from `scale` on are for a host that has such things, and need a GM. `users` lists
    all its accounts, and `badges` confirms whose each browser is.
    """

    tokens: Annotated[tuple[SetToken, ...], MaxItems("tokens")] = ()
    removed: TokenIds = ()
    present: tuple[TokenId, ...] | Unset = UNSET
    moved: Annotated[tuple[GuestMove, ...], MaxItems("tokens")] = ()
    guests: Annotated[Mapping[Identifier, Name], MaxItems("users")] | Unset = UNSET
    table: SetTableSize | Unset = UNSET
    walls: WallList | Unset = UNSET
    done: tuple[int, ...] = ()
    scale: HostScale | Unset = UNSET
    sights: SightByUser | Unset = UNSET
    turn: SetTurn | Unset = UNSET
    down: Annotated[tuple[TokenDownReport, ...], MaxItems("tokens")] = ()
    users: Annotated[tuple[HostAccount, ...], MaxItems("users")] | Unset = UNSET
    browsers: Annotated[tuple[ConfirmedBrowser, ...], MaxItems("users")] = field(
        default=(), metadata={"data_key": "badges"}
    )


def apply(
    state: RoomState, seat: Seat, report: TableSync, keys: Collection[str], now: float
) -> tuple[RoomState, Reply]:
    """Applies a report, whose message had these keys.

    One refused token does not stop the others from being applied, and the reply is the first such refusal.
    """
    context = seats.context_for(state, seat, now)
    permissions.require_may_report(context, keys)
    if not permissions.may_acknowledge(context):
        # A page that has just stopped being the leader may still acknowledge. The new leader repeats those effects.
        return state, success(Result())
    # A player who leads is not sent the effects about hidden tokens, so they cannot have carried them out.
    sent = {effect.id for effect in visible_effects(context.visibility, state.pending_effects)}
    state = changes.without_effects(state, sent.intersection(report.done))
    if report.guests is not UNSET:
        state = _apply_guests(state, seat, report.guests)
    if report.scale is not UNSET:
        state = _apply_scale(state, report.scale, now)
    # Until a picture has been placed, the host still reports its old position.
    being_placed = {effect.token for effect in state.pending_effects if isinstance(effect, PlaceEffect)}
    state, reply = _apply_tokens(state, seat, report, being_placed, now)
    for move in report.moved:
        token = seats.context_for(state, seat, now).visibility.find(move.token)
        if token and token.id not in being_placed and token.at != move.at:
            state = _apply_guest_move(state, move, now)
    for down in report.down:
        change = SetState(token=down.token, state="down", on=down.on)
        policy = UndoPolicy.STEP if down.step else UndoPolicy.NO_STEP
        state = changes.apply(state, changes.run_as(state, System(), change, now, policy))
    if report.turn is not UNSET:
        state = _apply_turn(state, report.turn, now)
    # Last, so that nobody gets a seat before it is known what is hidden from them.
    users = None if report.users is UNSET else report.users
    return accounts.apply_report(state, seat.user, users, report.browsers, now), reply


def _apply_guests(state: RoomState, seat: Seat, names: Mapping[str, str]) -> RoomState:
    before = next(each.guests for each in state.seats if each.id == seat.id)
    table = former_owners.follow_renames(state.table, before, names)
    state = seats.with_guests(state.with_table(table), seat, names)
    lines = hints.after_guests_changed(state.table, before.values(), names.values(), state.chat_options)
    return changes.apply(state, CommandResult(state.fight, success(Result()), lines))


def _apply_scale(state: RoomState, scale: HostScale, now: float) -> RoomState:
    settings = state.table.settings
    values = {"cell_unit": scale.cell_unit, "cell_distance": scale.cell_distance}
    if settings.changed(values) == settings:
        return state
    return changes.apply_from_host(state, ChangeSettings(values=host_scale.values_for_scale(settings, values)), now)


def _apply_tokens(
    state: RoomState, seat: Seat, report: TableSync, being_placed: set[TokenId], now: float
) -> tuple[RoomState, Reply]:
    reply = success(Result())
    context = seats.context_for(state, seat, now)
    token_changes = list(_token_changes(context, report, being_placed))
    updates = [change for change in token_changes if isinstance(change, SetToken)]
    spots = {each.token: each.at for each in pausing(updates) if each.at is not UNSET and _only_moves(context, each)}
    if len(spots) <= _MAX_SEPARATE_DROPS:
        spots = {}
    for change in token_changes:
        if isinstance(change, SetToken) and change.token in spots:
            continue
        without_drop, drop = _split_off_drop(state.table, change)
        result = _run_token_change(state, seat, without_drop, now)
        state = changes.apply(state, result)
        if drop and not result.refusal:
            dropped = changes.run_as(state, System(), drop, now, UndoPolicy.STEP_IF_MOVE_OR_SEPARATION)
            state = changes.apply(state, dropped)
        # A player's page reports the tokens that are hidden from it too, and must not learn which those are.
        if reply.ok and result.refusal and result.refusal.code is not ErrorCode.UNKNOWN_TOKEN:
            reply = result.reply
    if spots:
        state = changes.apply(state, changes.run_as(state, System(), DropTogether(spots=spots), now))
    return state, reply


def _only_moves(context: Context, change: SetToken) -> bool:
    """Tells whether the change does nothing but move a token that is neither linked nor waiting."""
    if not replace(change, at=UNSET).changes_nothing(context):
        return False
    table = context.table
    is_waiting = table.wait is not None and table.wait.route.mover == change.token
    is_linked = table.tokens[change.token].link or change.token in table.carried
    return not is_waiting and not is_linked and _is_authorized(context, change)


def _split_off_drop(table: Table, change: Change) -> tuple[Change, Drop | None]:
    """Makes a separate drop of a member's or a carried token's new position, so that a GM can undo its leaving."""
    if not isinstance(change, SetToken) or change.at is UNSET:
        return change, None
    token = table.tokens.get(change.token)
    if token and (token.zone or token.link) and change.at != token.at and change.size in (UNSET, token.size):
        return replace(change, at=UNSET), Drop(token=token.id, at=change.at, free=True)
    return change, None


def _run_token_change(state: RoomState, seat: Seat, change: Change, now: float) -> CommandResult:
    """Runs a change. A member, a carried token or a waiting mover that is resized keeps its centre."""

    def run(change: Change) -> CommandResult:
        context = seats.context_for(state, seat, now)
        return dispatch.execute(context, change, seat.language, state.chat_options, UndoPolicy.NO_STEP)

    result = run(change)
    if not isinstance(change, SetToken) or change.at is UNSET or result.refusal:
        return result
    before, after = state.table, result.fight.table
    old, new = before.tokens.get(change.token), after.tokens[change.token]
    if old is None or old.size == new.size:
        return result
    if not old.zone and not old.link and before.wait == after.wait:
        return result
    result = run(replace(change, at=UNSET))
    centre = result.fight.table.tokens[change.token].at
    return replace(result, effects=[*result.effects, PlaceEffect(change.token, centre)])


def _token_changes(context: Context, report: TableSync, being_placed: set[TokenId]) -> Iterator[Change]:
    table = context.table
    gone = set(report.removed)
    if report.present is not UNSET:
        gone |= table.tokens.keys() - set(report.present)
    yield from (RemoveToken(token=token_id, keep=True) for token_id in table.tokens if token_id in gone)
    if report.table is not UNSET and table.bounds != (report.table.width, report.table.height):
        yield report.table
    if report.walls is not UNSET:
        yield SetWalls(walls=report.walls)
    if report.sights is not UNSET:
        yield SetSights(sights=report.sights)
    for change in pausing(report.tokens):
        if change.token in being_placed:
            change = replace(change, at=UNSET)
        # Most of a full report is unchanged, and running a command for each of its tokens would be slow.
        if change.token in gone or not (change.changes_nothing(context) and _is_authorized(context, change)):
            yield change


def _is_authorized(context: Context, change: Change) -> bool:
    try:
        change.authorize(context)
    except Refusal:
        return False
    return True


def _apply_guest_move(state: RoomState, move: GuestMove, now: float) -> RoomState:
    table = state.table
    user_id = None if move.guest is UNSET else guests.id_for(move.guest)
    actor = Guest(table.users[user_id].role, user_id) if user_id and user_id in table.users else Guest()
    result = changes.run_as(state, actor, Drop(token=move.token, at=move.at, dismount=False, route=True), now)
    if result.refusal:
        # A guest gets no reply, so only chat can tell them why their token went back.
        lines = hints.after_refused_drop(table, table.tokens[move.token], result.refusal, actor, state.chat_options)
        result = replace(result, effects=[*result.effects, *lines])
    return changes.apply(state, result)


def _apply_turn(state: RoomState, turn: SetTurn, now: float) -> RoomState:
    table = state.table
    # No host's tracker has phases, so this plugin's runs them.
    if turn_order.is_by_sides(table):
        return state
    token = turn.token if turn.round and turn.token in table.tokens else None
    # Every full report repeats the current turn, which must not end it.
    if (turn.round, token) == (table.turns.round, table.turns.token):
        return state
    return changes.apply_from_host(state, SetTurn(round=turn.round, token=token), now)
