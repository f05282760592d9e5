"""How far a token may move, and which kind of move it makes (T6, T12, M1, M12 to M14)."""

import math
from dataclasses import replace

from . import abilities
from .errors import ErrorCode, Refusal
from .geometry import at_most
from .model import LastMove, Token
from .movement import Mode, read_movement
from .outcome import Move, Outcome
from .setting_tables import MoveKind
from .table import Table
from .text_parsing import normalize


def movement_m(table: Table, token: Token) -> float | None:
    """Returns the token's movement, or None if it is unknown."""
    if token.movement_m is not None:
        return token.movement_m
    return read_movement(token, table.settings).length_m(token.mode)


def modes(table: Table, token: Token) -> list[Mode]:
    """Returns the modes that the token may choose from. A movement that a GM has typed is the only one."""
    if token.movement_m is not None:
        return [Mode(token.movement_m)]
    return list(read_movement(token, table.settings).modes)


def set_mode(table: Table, token: Token, mode: int) -> Outcome:
    """Chooses the mode in which the token moves (T12)."""
    count = max(len(modes(table, token)), 1)
    if mode >= count:
        raise Refusal(ErrorCode.UNKNOWN_MODE, token=token, count=count)
    return Outcome(table.edit(token, mode=mode))


def whole_m(table: Table, token: Token, kind: MoveKind) -> float | None:
    """Returns how far the token may go in this kind of move if it has not moved yet, or None for no limit (T6)."""
    return table.memo.get(("allowance", token, kind), lambda: _whole_m(table, token, kind))


def _whole_m(table: Table, token: Token, kind: MoveKind) -> float | None:
    cap_m, length_m = _cap_m(table, token, kind), movement_m(table, token)
    return cap_m if length_m is None else min(length_m * kind.factor, cap_m or math.inf)


def left_m(table: Table, token: Token, kind: MoveKind) -> float | None:
    """Returns the allowance that is left in this round, or None for no limit (M12)."""
    allowance_m = whole_m(table, token, kind)
    walked = walked_m(table, token)
    return round(max(allowance_m - walked, 0), 9) if allowance_m and walked else allowance_m


def walked_m(table: Table, token: Token) -> float:
    """Returns the length of the moves that count against the token's allowance (M12)."""
    last = token.last_move
    return last.walked_m if last and last.round == table.turns.round and table.settings.move_per_round else 0


def moved_as(table: Table, token: Token) -> str | None:
    """Returns the kind of the token's last move, for as long as that matters (M14)."""
    return token.last_move.kind if token.last_move and table.turns.round else None


def default_kind(table: Table, token: Token, length_m: float = 0) -> MoveKind:
    """Returns the kind of a move of this length that names none (M1, M13)."""
    settings = table.settings
    if settings.overflow_kind and any(map(table.is_over_capacity, table.zones_of(token))):
        return settings.find_kind(settings.overflow_kind) or settings.kinds[0]
    if not settings.auto_kind:
        return settings.kinds[0]
    allowances = {kind: whole_m(table, token, kind) for kind in settings.kinds}
    limits = {kind: math.inf if limit_m is None else limit_m for kind, limit_m in allowances.items()}
    needed_m = length_m + walked_m(table, token)
    best_m = min((limit_m for limit_m in limits.values() if at_most(needed_m, limit_m)), default=max(limits.values()))
    tied = [kind for kind in settings.kinds if math.isclose(limits[kind], best_m)]
    return next((kind for kind in tied if _cap_m(table, token, kind)), tied[0])


def may_interrupt_after_move(table: Table, token: Token) -> bool:
    """Tells whether the token's last move leaves it free to interrupt as an outsider or a bystander (M14)."""
    kind = moved_as(table, token)
    return kind is None or normalize(kind) not in table.settings.kinds_without_interrupt


def record_move(table: Table, move: Move) -> Table:
    """Adds a finished move to what its group has walked in this round (M12, M14)."""
    if not table.turns.round:
        return table
    mover = table.tokens[move.token]
    length_m = move.path.length_m if table.settings.move_per_round else 0
    recorded = {}
    for token in table.with_carried(mover, include_immobile=False):
        # A rider's move is its mount's. A captive is only carried along.
        kind = move.kind if table.mount_or_self(token).id == mover.id else moved_as(table, token)
        last_move = LastMove(table.turns.round, kind, round(walked_m(table, token) + length_m, 9))
        recorded[token.id] = replace(token, last_move=last_move)
    return table.with_tokens(recorded)


def _cap_m(table: Table, token: Token, kind: MoveKind) -> float | None:
    rows = (row for row in table.settings.ability_caps if normalize(row.kind) == normalize(kind.name))
    return max((row.cap_m for row in rows if abilities.find(token, [row.ability])), default=kind.cap_m)
