"""A move that waits for answers, and how the wait ends (I6 to I10)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import reduce

from . import checks, interrupts, rounds, routes
from .actors import Actor
from .errors import ErrorCode, Refusal
from .geometry import Stretch, at_most, overlap
from .membership import add_to_zone, open_zone
from .model import (
    ANY_GM,
    Answer,
    FailedInterrupt,
    FailureReason,
    InterruptReport,
    Offer,
    Token,
    TokenId,
    Wait,
    Zone,
    ZoneId,
)
from .outcome import Move, Outcome
from .phrases import phrase
from .table import Table
from .visibility import ActorVisibility

# An answer may miss its stretch by this much, because clients round the place.
SLACK_M = 0.01
# The clocks of workers that share a room differ a little.
CLOCK_TOLERANCE_SECONDS = 2


def offers_for(table: Table, actor: Actor) -> list[Offer]:
    """Returns the offers that this actor has yet to answer."""
    if not (wait := table.wait):
        return []
    return [offer for offer in wait.offers if _may_answer(table, actor, offer, wait.route.mover)]


def _may_answer(table: Table, actor: Actor, offer: Offer, mover: TokenId) -> bool:
    """Those who share a token answer as one, like the GMs: the first answer counts (I4)."""
    if offer.answerer == ANY_GM:
        return actor.is_gm
    if offer.answerer == actor.user:
        return True
    visibility = ActorVisibility(table, actor)
    token = visibility.find(offer.token)
    is_shared = token is not None and bool(token.co_owners) and actor.owns_or_shares(token)
    return is_shared and actor.role != "spectator" and visibility.find(mover) is not None


def shared_stretches(offers: Sequence[Offer], slack_m: float = 0) -> list[Stretch]:
    """Returns the stretches that all the offers have in common, each widened by `slack_m`."""
    widened = ([(low - slack_m, high + slack_m) for low, high in offer.stretches] for offer in offers)
    return reduce(overlap, widened)


def are_mixed(offers: Sequence[Offer]) -> bool:
    """Tells whether the offers mix outsiders with members or bystanders (I7)."""
    return len({offer.standing == "outsider" for offer in offers}) > 1


def nearest_place(stretches: Sequence[Stretch], along_m: float) -> float:
    """Returns the place on the stretches that is nearest to `along_m`."""
    return min((min(max(along_m, low), high) for low, high in stretches), key=lambda place: abs(place - along_m))


def answer(
    table: Table, actor: Actor, tokens: Sequence[Token], along_m: float | None = None, zone: Zone | None = None
) -> Outcome:
    """Answers all the actor's offers: `tokens` interrupt and the rest pass. The last answer ends the wait (I7)."""
    mine = {offer.token: offer for offer in offers_for(table, actor)}
    if not table.wait or not mine or any(token.id not in mine for token in tokens):
        raise Refusal(ErrorCode.NOT_ASKED)
    chosen = tuple(dict.fromkeys(mine[token.id] for token in tokens))
    wait = replace(
        table.wait,
        offers=tuple(offer for offer in table.wait.offers if offer.token not in mine),
        passed=(*table.wait.passed, *(offer.token for offer in mine.values() if offer not in chosen)),
    )
    if chosen:
        wait = replace(wait, answers=(*wait.answers, _make_answer(table, chosen, along_m, zone)))
    table = replace(table, wait=wait)
    return Outcome(table) if wait.offers else decide(table)


def _make_answer(table: Table, offers: tuple[Offer, ...], along_m: float | None, zone: Zone | None) -> Answer:
    if are_mixed(offers):
        raise Refusal(ErrorCode.MIXED_INTERRUPTERS)
    if along_m is None or not overlap(shared_stretches(offers, SLACK_M), [(along_m, along_m)]):
        raise Refusal(ErrorCode.OUT_OF_REACH)
    for offer in offers:
        along_m = nearest_place(offer.stretches, along_m)
    members = [table.tokens[offer.token] for offer in offers if offer.standing == "member"]
    zone_members = [member.id for member in members if zone is None or member.zone == zone.id]
    if members and not zone_members:
        raise Refusal(ErrorCode.WHICH_ZONE, "answer")
    return Answer(offers, along_m, zone_members[0] if zone_members else None)


def expire(table: Table, now: float) -> Outcome:
    """Ends the wait if its deadline has passed."""
    return decide(table) if table.wait and now >= table.wait.deadline - 1e-9 else Outcome(table)


def follow_clock(table: Table, now: float, last_time: float | None) -> Table:
    """Moves the deadline if more than the whole wait is left, as happens when the clock has been set back.

    `last_time` is the clock's last reading before that. Without it, the wait's time starts again.
    """
    wait = table.wait
    if not wait or wait.seconds is None or wait.deadline <= now + wait.seconds + CLOCK_TOLERANCE_SECONDS:
        return table
    seconds_left = wait.seconds if last_time is None else min(max(wait.deadline - last_time, 0), wait.seconds)
    return replace(table, wait=replace(wait, deadline=now + seconds_left))


def cancel(table: Table) -> Outcome:
    """Ends the wait as if everybody had passed (I6)."""
    if not (wait := table.wait):
        raise Refusal(ErrorCode.NO_WAIT)
    passed = (*wait.passed, *(offer.token for each in wait.answers for offer in each.offers))
    outcome = decide(replace(table, wait=replace(wait, answers=(), passed=passed)))
    return replace(outcome, events=(phrase("chat-cancel", token=table.tokens[wait.route.mover]), *outcome.events))


def decide(table: Table) -> Outcome:
    """Ends the wait. The earliest successful interrupt stops the mover; with none, the move goes ahead (I8)."""
    if not (wait := table.wait):
        raise Refusal(ErrorCode.NO_WAIT)
    table = replace(table, wait=None)
    successes = list(_successful_interrupts(table, wait))
    outcome = _end_move(table, wait, successes)
    move = replace(outcome.move, was_answered=wait.is_answered) if outcome.move else None
    failures = tuple(_failures(table, wait, successes, outcome.table))
    report = InterruptReport(wait.route.mover, failures) if failures else None
    return rounds.after_move(table, replace(outcome, move=move, report=report))


def _end_move(table: Table, wait: Wait, successes: Sequence["_Interrupt"]) -> Outcome:
    move = routes.uninterrupted_move(table, wait.route)
    if successes:
        earliest_m = min(each.along_m for each in successes)
        first = min((each for each in successes if at_most(each.along_m, earliest_m)), key=lambda each: each.rank)
        stop_m = move.path.length_m
        # At the very place where a zone stops the mover, occupants still interrupt and outsiders do not.
        is_in_time = not at_most(stop_m, earliest_m) if first.rank == _Rank.OUTSIDERS else at_most(earliest_m, stop_m)
        if move.status != "stopped" or is_in_time:
            return _apply_interrupt(table, wait, first)
    return routes.walk(table, move)


class _Rank(IntEnum):
    """Who wins when two interrupts are at the same place. The lowest does."""

    MEMBERS = 0
    BYSTANDERS = 1
    OUTSIDERS = 2


@dataclass(frozen=True, slots=True)
class _Interrupt:
    along_m: float
    rank: _Rank
    tokens: list[Token]
    zone: ZoneId | None = None


def _successful_interrupts(table: Table, wait: Wait) -> Iterator[_Interrupt]:
    """Yields the answers that are still valid (I10) and have enough heads (I8)."""
    mover = table.tokens[wait.route.mover]

    def tokens_of(*answers: Answer) -> list[Token]:
        return [table.tokens[offer.token] for each in answers for offer in each.offers]

    valid = [each for each in wait.answers if _is_still_valid(table, each, mover)]
    outside = [each for each in valid if each.offers[0].standing == "outsider"]
    for each in valid:
        if each.zone_member:
            yield _Interrupt(each.along_m, _Rank.MEMBERS, tokens_of(each), table.tokens[each.zone_member].zone)
        elif each not in outside:
            yield _Interrupt(each.along_m, _Rank.BYSTANDERS, tokens_of(each))
        else:
            last_m = each.along_m + table.settings.same_point_m
            # Outsiders whose places count as the same point interrupt together.
            nearby = [
                other for other in outside if at_most(each.along_m, other.along_m) and at_most(other.along_m, last_m)
            ]
            joint = tokens_of(*nearby)
            if not interrupts.are_too_few(table, joint, mover):
                yield _Interrupt(each.along_m, _Rank.OUTSIDERS, joint)


def _is_still_valid(table: Table, given: Answer, mover: Token) -> bool:
    tokens = [(table.tokens.get(offer.token), offer.standing) for offer in given.offers]
    return all(
        token and interrupts.can_interrupt(table, token, mover) and table.standing(token) == standing
        for token, standing in tokens
    )


def _failures(table: Table, wait: Wait, successes: Sequence[_Interrupt], after: Table) -> Iterator[FailedInterrupt]:
    """Yields the answers whose tokens have not ended up in a zone with the mover, each with the reason (I11)."""
    mover, zone = table.tokens[wait.route.mover], after.tokens[wait.route.mover].zone
    strong_enough = {token.id for each in successes for token in each.tokens}
    for given in wait.answers:
        tokens = tuple(offer.token for offer in given.offers)
        if zone and any(member.id in tokens for member in after.members[zone]):
            continue
        reason: FailureReason = "too_late" if strong_enough.issuperset(tokens) else "too_few"
        if not _is_still_valid(table, given, mover):
            reason = "unable"
        yield FailedInterrupt(tokens, reason, given.offers[0].answerer)


def _apply_interrupt(table: Table, wait: Wait, interrupt: _Interrupt) -> Outcome:
    """Stops the mover, and puts it and the interrupters into one zone (I9)."""
    mover, path = table.tokens[wait.route.mover], wait.route.path.part(0, interrupt.along_m)
    if interrupt.zone:
        zone = table.zones[interrupt.zone]
    else:
        is_forming = interrupt.rank == _Rank.OUTSIDERS and not any(token.invisible for token in interrupt.tokens)
        table, zone = open_zone(table, path.end, forming=is_forming and table.turns.round > 0)
    table, left = routes.pull_in(table, mover, path.end, zone)
    table = add_to_zone(table, zone, *(token for token in interrupt.tokens if token.zone is None))
    events = (*left, phrase("chat-interrupt", token=mover, interrupters=interrupt.tokens))
    return Outcome(table, events, Move(mover.id, wait.route.kind, "stopped", path))


def discard_stale_wait(table: Table) -> Table:
    """Forgets a waiting move whose mover has changed, whose way a wall now crosses, or whose room is off (I10, S7)."""
    if not (wait := table.wait):
        return table
    mover = table.tokens.get(wait.route.mover)
    can_move = mover and table.settings.enabled and not (mover.out_of_play or mover.link) and checks.is_able([mover])
    if mover and can_move and mover.zone == wait.zone and table.point(mover) == wait.route.path.points[0]:
        return table if routes.first_wall_m(table, mover, wait.route.path) is None else replace(table, wait=None)
    return replace(table, wait=None)
