"""How turns, phases and rounds begin and end (R1 to R5), in hosts that have no tracker and in those that report one."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from . import allowances, checks, turn_order
from .errors import ErrorCode, Refusal
from .membership import add_to_zone
from .model import Token, TokenId, Turns, ZoneId
from .outcome import Outcome
from .phrases import phrase
from .table import Table


def set_turn(table: Table, round: int, token: Token | None = None) -> Outcome:
    """Ends the current turn, and starts the token's in this round. Round 0 means that no turns run (R1, R4)."""
    table = _end_turn(table)
    if round != table.turns.round:
        table = _start_round(table, round)
    if not round or not token:
        return Outcome(table)
    if not turn_order.is_by_sides(table):
        order = table.turns.order
        table = _with_acted(table, order[: order.index(token.id)])
    return _start_turn(table, token)


def start_turns(table: Table, token: Token) -> Outcome:
    """Starts round 1 with this token first, or with its side first and nobody's turn (R5)."""
    checks.require_in_play(token)
    checks.require_side(table, token)
    table = _start_round(_start_round(_end_turn(table), 0), 1)
    side = table.side(token)
    if turn_order.is_by_sides(table) and side:
        return Outcome(_with_turns(table, replace(table.turns, side=side, sides=(side,))))
    _require_gets_turns(table, token)
    first = turn_order.turn_holders(table, token)[0]
    order = tuple(dict.fromkeys((first.id, *table.turns.order)))
    return _start_turn(_with_turns(table, replace(table.turns, order=order)), first)


def next_turn(table: Table, round: int, after: TokenId | None = None, token: Token | None = None) -> Outcome:
    """Ends the turn that `round` and `after` name, and starts that of `token`, or else in turn order the next (R4).

    Naming the turn keeps two presses of one button from advancing twice. From round 0 it starts the first round.
    """
    current = {table.turns.token, *(each.id for each in turn_order.sharing_turn(table, table.turns.token))}
    if round != table.turns.round or after not in current:
        raise Refusal(ErrorCode.TURN_PASSED)
    if token and turn_order.is_by_sides(table):
        return act(table if round else start_turns(table, token).table, token)
    if not token and not turn_order.turn_takers(table):
        raise Refusal(ErrorCode.NO_TURNS)
    table = _end_turn(table)
    if not round:
        table = _start_round(table, 1)
    if token:
        return _start_turn(table, token)
    if turn_order.is_by_sides(table):
        return Outcome(table)
    if not _next_in_order(table):
        table = _start_round(table, round + 1)
    return _start_turn(table, _next_in_order(table)[0])


def act(table: Table, token: Token, *, done: bool = False) -> Outcome:
    """Gives the turn to a token of the acting side, and ends the turn before it (R5). `done` ends this one too."""
    outcome = Outcome(table)
    if not turn_order.acting_side(table) or not turn_order.has_turn(table, token):
        holder = _require_may_act(table, token)
        outcome = _start_turn(_end_turn(table), holder)
    return replace(outcome, table=_end_turn(outcome.table)) if done else outcome


def next_side(table: Table, round: int, token: Token) -> Outcome:
    """Ends the phase of the acting side, which `round` and one of its tokens name (R5)."""
    side = turn_order.acting_side(table)
    if round != table.turns.round or side is None or table.side(token) != side:
        raise Refusal(ErrorCode.TURN_PASSED)
    members = [each.id for each in table.tokens.values() if table.side(each) == side and table.takes_part(each)]
    return Outcome(_end_phase(_with_acted(_end_turn(table), members)))


def after_move(before: Table, outcome: Outcome) -> Outcome:
    """Counts a finished move, and gives the mover the turn if it is one of the acting side that has yet to act (R5)."""
    move = outcome.move
    if move is None or not before.turns.round:
        return outcome
    table, mover = outcome.table, outcome.table.tokens[move.token]
    holders = [each for each in turn_order.turn_holders(table, mover) if _may_act(table, each)]
    if holders and not turn_order.has_turn(table, mover):
        # A zone that this very move has made is forming in the mover's turn, and not in the one that ends.
        started = _start_turn(_end_turn(table, keep_forming=table.zones.keys() - before.zones.keys()), holders[0])
        outcome = replace(outcome, table=started.table, events=(*outcome.events, *started.events))
    return replace(outcome, table=allowances.record_move(outcome.table, move))


def why_out_of_turn(table: Table, token: Token) -> Refusal | None:
    """Returns why the token could not be given the turn in this phase. Its moves are allowed all the same (R5)."""
    if turn_order.acting_side(table) is None or turn_order.has_turn(table, token):
        return None
    try:
        _require_may_act(table, token)
    except Refusal as refusal:
        return refusal
    return None


def advance_phase(table: Table) -> Table:
    """Lets the next side act once nobody of the acting side is left to. Settling calls this after every change (R5)."""
    turns = table.turns
    if not turn_order.is_by_sides(table) or not turns.round:
        return table
    current = table.tokens.get(turns.token) if turns.token else None
    if current and (side := table.side(current)):
        return table if side == turns.side else _with_turns(table, replace(turns, side=side))
    if (turns.side and turn_order.waiting(table, turns.side)) or not turn_order.turn_takers(table):
        return table
    return _end_phase(_end_turn(table))


def stop_turns(table: Table) -> Outcome:
    """Goes back to round 0."""
    return set_turn(table, 0) if table.turns.round else Outcome(table)


def reorder(table: Table, token: Token, before: Token | None) -> Outcome:
    """Moves a token ahead of another in the turn order, or with None to the end."""
    if before == token:
        return Outcome(table)
    others = [each for each in turn_order.full_order(table) if each != token.id]
    place = others.index(before.id) if before and before.id in others else len(others)
    return Outcome(_with_turns(table, replace(table.turns, order=(*others[:place], token.id, *others[place:]))))


def _may_act(table: Table, token: Token) -> bool:
    side = turn_order.acting_side(table)
    is_acting = side is not None and table.side(token) == side
    return is_acting and turn_order.gets_turns(table, token) and token.id not in table.turns.acted


def _require_may_act(table: Table, token: Token) -> Token:
    """Returns the token that takes the turn: this one, or its rider."""
    side = turn_order.acting_side(table)
    if side is None:
        raise Refusal(ErrorCode.NOT_ACTING_SIDE, "no_phase")
    if table.side(token) != side:
        raise Refusal(ErrorCode.NOT_ACTING_SIDE, token=token)
    _require_gets_turns(table, token)
    for holder in turn_order.turn_holders(table, token):
        if _may_act(table, holder):
            return holder
    raise Refusal(ErrorCode.ALREADY_ACTED, token=token)


def _require_gets_turns(table: Table, token: Token) -> None:
    checks.require_in_play(token)
    if not turn_order.gets_turns(table, token):
        raise Refusal(ErrorCode.DOWN, token=token)


def _next_in_order(table: Table) -> list[Token]:
    waiting = turn_order.waiting(table)
    if table.settings.secret_ambush and any(each.hidden_from != "all" for each in turn_order.turn_takers(table)):
        # A turn with nobody in sight would give a hidden token away (A1). A GM can still give it one by name.
        return [each for each in waiting if each.hidden_from != "all"]
    return waiting


def _start_turn(table: Table, token: Token) -> Outcome:
    """Gives the token the turn, and pulls it into a zone that is over capacity (R3)."""
    sharing = turn_order.sharing_turn(table, token.id)
    turns = replace(table.turns, token=token.id, acted=table.turns.acted - {each.id for each in sharing})
    table = _forget_earlier_moves(_with_turns(table, turns), sharing)
    token = table.tokens[token.id]
    if table.settings.enabled and token.zone is None and checks.is_able(table.with_carriers(token)):
        full_zones = [zone for zone in table.zones_of(token) if table.is_over_capacity(zone)]
        if full_zones:
            return Outcome(add_to_zone(table, full_zones[0], token), (phrase("chat-pull_in", token=token),))
    return Outcome(table)


def _end_turn(table: Table, keep_forming: Collection[ZoneId] = ()) -> Table:
    """Leaves it nobody's turn, and confirms the zones that are forming (R2)."""
    table = _with_acted(table, [each.id for each in turn_order.sharing_turn(table, table.turns.token)])
    table = _with_turns(table, replace(table.turns, token=None))
    for zone in table.zones.values():
        if zone.forming and zone.id not in keep_forming:
            table = table.edit_zone(zone, forming=False)
    return _with_turns(table, replace(table.turns, order=turn_order.full_order(table)))


def _end_phase(table: Table) -> Table:
    """Passes on to the next side that has anybody left to act, in this round or else in the next."""
    side, sides = table.turns.side, turn_order.side_order(table)
    table = _forget_earlier_moves(table, (each for each in table.tokens.values() if side and table.side(each) == side))
    later = sides[sides.index(side) + 1 :] if side in sides else sides
    if not any(turn_order.waiting(table, each) for each in later):
        table = _start_round(table, table.turns.round + 1)
        later = sides
    following = next((each for each in later if turn_order.waiting(table, each)), None)
    return _with_turns(table, replace(table.turns, side=following, sides=sides))


def _start_round(table: Table, round: int) -> Table:
    if round:
        return _with_turns(table, Turns(round, order=table.turns.order, sides=table.turns.sides))
    table = table.edit_all([token for token in table.tokens.values() if token.last_move], last_move=None)
    return _with_turns(table, Turns(order=table.turns.order))


def _forget_earlier_moves(table: Table, tokens: Iterable[Token]) -> Table:
    """Ends the effects of these tokens' moves in earlier rounds (M14)."""
    moved = [token for token in tokens if token.last_move and token.last_move.round < table.turns.round]
    return table.edit_all(moved, last_move=None)


def _with_acted(table: Table, tokens: Iterable[TokenId]) -> Table:
    return _with_turns(table, replace(table.turns, acted=table.turns.acted.union(tokens)))


def _with_turns(table: Table, turns: Turns) -> Table:
    return table if turns == table.turns else replace(table, turns=turns)
