"""A move that waits for answers, and how it goes on (I6 to I10)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from . import checks, interrupts, routes
from .geometry import Stretch, at_most, overlap
from .membership import enter, open_zone
from .outcome import Actor, Move, Outcome, event
from .pieces import THE_GMS, Answer, Offer, Token, Wait, Zone
from .refusal import Refusal
from .table import Table

SLACK_M = 0.01


def offered_to(table: Table, by: Actor) -> list[Offer]:
    offers = table.wait.offers if table.wait else ()
    mine = (offer for offer in offers if offer.answerer == by.user or (offer.answerer == THE_GMS and by.is_gm))
    return list(mine)


def shared_stretches(offers: Sequence[Offer], slack_m: float = 0) -> list[Stretch]:
    widened = ([(low - slack_m, high + slack_m) for low, high in offer.stretches] for offer in offers)
    return reduce(overlap, widened)


def are_mixed(offers: Sequence[Offer]) -> bool:
    return len({offer.standing == "outsider" for offer in offers}) > 1


def nearest_place(stretches: Sequence[Stretch], along_m: float) -> float:
    return min((min(max(along_m, low), high) for low, high in stretches), key=lambda place: abs(place - along_m))


def answer(
    table: Table, by: Actor, tokens: Sequence[Token], along_m: float | None = None, zone: Zone | None = None
) -> Outcome:
    mine = {offer.token: offer for offer in offered_to(table, by)}
    if not table.wait or not mine or any(token.id not in mine for token in tokens):
        raise Refusal("not_asked")
    wait = replace(table.wait, offers=tuple(offer for offer in table.wait.offers if offer.token not in mine))
    if chosen := tuple(dict.fromkeys(mine[token.id] for token in tokens)):
        wait = replace(wait, answers=(*wait.answers, _answer(table, chosen, along_m, zone)))
    table = replace(table, wait=wait)
    return Outcome(table) if wait.offers else decide(table)


def _answer(table: Table, offers: tuple[Offer, ...], along_m: float | None, zone: Zone | None) -> Answer:
    if are_mixed(offers):
        raise Refusal("mixed_interrupters")
    if along_m is None or not overlap(shared_stretches(offers, SLACK_M), [(along_m, along_m)]):
        raise Refusal("out_of_reach")
    for offer in offers:
        along_m = nearest_place(offer.stretches, along_m)
    members = [table.tokens[offer.token] for offer in offers if offer.standing == "member"]
    takers = [member.id for member in members if zone is None or member.zone == zone.id]
    if members and not takers:
        raise Refusal("which_zone", "answer")
    return Answer(offers, along_m, takers[0] if takers else None)


def expire(table: Table, by: Actor) -> Outcome:
    return decide(table) if table.wait and by.now >= table.wait.deadline - 1e-9 else Outcome(table)


def cancel(table: Table) -> Outcome:
    return decide(replace(table, wait=table.wait and replace(table.wait, answers=())))


def decide(table: Table) -> Outcome:
    if not (wait := table.wait):
        raise Refusal("no_wait")
    table = replace(table, wait=None)
    move = routes.unhindered(table, wait.route)
    catches = list(_catches(table, wait))
    if catches:
        earliest_m = min(catch.along_m for catch in catches)
        first = min((catch for catch in catches if at_most(catch.along_m, earliest_m)), key=lambda catch: catch.rank)
        stop_m = move.path.length_m
        by_zone = first.rank < _OUTSIDERS
        if move.status != "stopped" or (at_most(earliest_m, stop_m) if by_zone else not at_most(stop_m, earliest_m)):
            return _interrupt(table, wait, first)
    return routes.walk(table, move)


_MEMBERS, _BYSTANDERS, _OUTSIDERS = range(3)


@dataclass(frozen=True, slots=True)
class _Catch:
    along_m: float
    rank: int  # settles a tie
    tokens: list[Token]
    zone: int | None = None


def _catches(table: Table, wait: Wait) -> Iterator[_Catch]:
    """The answers that do not fail (I8) and still stand (I10)."""
    mover = table.tokens[wait.route.mover]

    def stands(offer: Offer) -> bool:
        if not (token := table.tokens.get(offer.token)):
            return False
        return interrupts.can_interrupt(table, token, mover) and table.standing(token) == offer.standing

    def tokens_of(*answers: Answer) -> list[Token]:
        return [table.tokens[offer.token] for each in answers for offer in each.offers]

    standing = [each for each in wait.answers if all(map(stands, each.offers))]
    outside = [each for each in standing if each.offers[0].standing == "outsider"]
    for each in standing:
        if each.taker:
            yield _Catch(each.along_m, _MEMBERS, tokens_of(each), table.tokens[each.taker].zone)
        elif each not in outside:
            yield _Catch(each.along_m, _BYSTANDERS, tokens_of(each))
        else:
            last_m = each.along_m + table.settings.same_point_m
            joint = tokens_of(*(o for o in outside if at_most(each.along_m, o.along_m) and at_most(o.along_m, last_m)))
            if not interrupts.are_too_few(table, joint, mover):
                yield _Catch(each.along_m, _OUTSIDERS, joint)


def _interrupt(table: Table, wait: Wait, catch: _Catch) -> Outcome:
    """I9."""
    mover, path = table.tokens[wait.route.mover], wait.route.path.part(0, catch.along_m)
    if catch.zone:
        zone = table.zones[catch.zone]
    else:
        seen_coming = catch.rank == _OUTSIDERS and not any(token.invisible for token in catch.tokens)
        table, zone = open_zone(table, path.end, forming=seen_coming and table.turns.round > 0)
    table, left = routes.pull_in(table, mover, path.end, zone)
    table = enter(table, zone, *(token for token in catch.tokens if token.zone is None))
    events = (*left, event("interrupt", token=mover, interrupters=catch.tokens))
    return Outcome(table, events, Move(mover.id, wait.route.kind, "stopped", path))


def without_stale_wait(table: Table) -> Table:
    """I10. Switching the rules off drops the move too."""
    if not (wait := table.wait):
        return table
    mover = table.tokens.get(wait.route.mover)
    can_move = mover and table.settings.enabled and not (mover.out_of_play or mover.link) and checks.is_able([mover])
    if mover and can_move and mover.zone == wait.zone and table.point(mover) == wait.route.path.points[0]:
        return table
    return replace(table, wait=None)
