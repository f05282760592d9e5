"""Secret ambushes (A1 to A3).

With `secret_ambush`, a hidden token neither interrupts nor blocks, since either would give it away. The fight keeps an
`Ambush` for each time that one could have, so that a GM can reveal it and have the move made again.
"""

from collections.abc import Sequence
from dataclasses import replace

from . import undo
from .actors import Actor
from .errors import ErrorCode, Refusal
from .model import Ambush, MoveAmbush, ShotAmbush, Token, TokenId, UserId
from .settling import settle
from .table import Table
from .undo import Fight, Step
from .visibility import ActorVisibility

# Of moves, and again of shots.
MAX_AMBUSHES = 10


def secret_tokens(table: Table, sender: Actor, token: Token) -> frozenset[TokenId]:
    """Returns the tokens that may not interrupt or block this one: those hidden from its owner, or else the sender."""
    if not table.settings.secret_ambush:
        return frozenset()
    owner = _player_who_owns(table, token)
    # A guest becomes a plain player here, because what their host shows them may be more than the others see.
    observer = Actor("player", owner) if owner else Actor(sender.role, sender.user)
    visibility = ActorVisibility(table, observer)
    return frozenset(each.id for each in table.hidden_tokens if not visibility.sees(each))


def _player_who_owns(table: Table, token: Token) -> UserId | None:
    """A mount and its riders move as one, so the owner of any of them counts. A GM counts as no owner."""
    mount = table.mount_or_self(token)
    gms = {user_id for user_id, user in table.users.items() if user.role == "gm"}
    return next(
        (each.owner for each in (token, mount, *table.riders(mount)) if each.owner and each.owner not in gms), None
    )


def subject(ambush: Ambush) -> tuple[TokenId, ...]:
    """Returns the mover, or the shooter and the target. A fight has at most one ambush for each subject."""
    return (ambush.token,) if isinstance(ambush, MoveAmbush) else (ambush.token, ambush.target)


def record(fight: Fight, new: Sequence[Ambush]) -> Fight:
    """Adds ambushes, each in place of an earlier one with the same subject, and drops those that are over."""
    if not fight.ambushes and not new:
        return fight
    latest = {subject(ambush): ambush for ambush in (*fight.ambushes, *new)}
    current = [ambush for ambush in latest.values() if _is_current(fight, ambush)]
    moves = [ambush for ambush in current if isinstance(ambush, MoveAmbush)]
    shots = [ambush for ambush in current if isinstance(ambush, ShotAmbush)]
    return replace(fight, ambushes=(*moves[-MAX_AMBUSHES:], *shots[-MAX_AMBUSHES:]))


def unknown_to(fight: Fight, ambushes: Sequence[Ambush]) -> list[Ambush]:
    """Returns those of `ambushes` that the GMs have not been told of yet."""
    known = {replace(ambush, is_dismissed=False) for ambush in fight.ambushes}
    return [ambush for ambush in ambushes if ambush not in known]


def find_move(fight: Fight, mover: TokenId) -> MoveAmbush:
    """Returns the ambush about this token's last move, or refuses if there is none."""
    for ambush in fight.ambushes:
        if isinstance(ambush, MoveAmbush) and ambush.token == mover:
            return ambush
    raise Refusal(ErrorCode.NO_AMBUSH)


def steps_to_take_back(fight: Fight, ambush: MoveAmbush) -> list[Step]:
    """Returns the step of the ambush's move, and each later one that changed something that these had changed."""
    steps: list[Step] = []
    changed: set[object] = set()
    for step in fight.past:
        is_the_move = not steps and _is_move_since(step, ambush)
        changes = {*step.tokens, *step.zones, *step.zones_opened, *(zone.id for zone in step.zones_closed)}
        if is_the_move or changes & changed:
            steps.append(step)
            changed |= changes
    return steps


def take_back(fight: Fight, ambush: MoveAmbush) -> Fight:
    """Returns the fight without the move and what followed from it. Refuses if that includes another token's step."""
    steps, table = steps_to_take_back(fight, ambush), fight.table
    group = {token.id for token in table.group(table.tokens[ambush.token])}
    if any(
        step.token not in group or (step.turns and step.command != "move") or step.command == "place" for step in steps
    ):
        raise Refusal(ErrorCode.STEP_PASSED, "rerun")
    for step in reversed(steps):
        # A move may have given the mover the turn, and others may have acted since (R5).
        table = settle(table, undo.revert(table, replace(step, turns=None)))
    return replace(fight, table=table, past=tuple(step for step in fight.past if step not in steps))


def ambushers(table: Table, ambush: Ambush) -> list[Token]:
    """Returns those of the ambush's hidden tokens that still take part."""
    tokens = (table.tokens.get(token_id) for token_id in ambush.hidden)
    return [token for token in tokens if token and table.takes_part(token)]


def _is_move_since(step: Step, ambush: MoveAmbush) -> bool:
    return step.number > ambush.after_step and step.command == "move" and step.token == ambush.token


def _is_current(fight: Fight, ambush: Ambush) -> bool:
    table = fight.table
    token, hidden = table.tokens.get(ambush.token), ambushers(table, ambush)
    if not token or not hidden or ambush.round != table.turns.round or not table.settings.secret_ambush:
        return False
    if isinstance(ambush, MoveAmbush):
        # It stays although the tokens have come into view, since a move often leads out of the fog that hid them.
        # It ends when the move is undone, or the token moves again.
        return sum(_is_move_since(step, ambush) for step in fight.past) == 1
    target = table.tokens.get(ambush.target)
    is_same_line = target is not None and ambush.ends == (table.point(token), table.point(target))
    return is_same_line and any(each.hidden_from for each in hidden)
