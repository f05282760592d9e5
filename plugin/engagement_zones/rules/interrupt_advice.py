"""The advice for somebody who is asked to interrupt: which tokens, which place, and how many heads it takes (I11)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from . import interrupts, waits
from .geometry import Stretch, at_most, overlap
from .model import FailedInterrupt, Offer, Token, Wait
from .phrases import Phrase, phrase
from .visibility import Visibility


def suggested_offers(offers: Sequence[Offer]) -> list[Offer]:
    """Returns the offer that comes first along the path, with all that can join it."""
    first, *others = sorted(offers, key=lambda offer: (offer.stretches[0][0], offer.standing == "outsider"))
    suggested = [first]
    shared = list(first.stretches)
    for offer in others:
        common = overlap(shared, offer.stretches)
        if common and not waits.are_mixed([first, offer]):
            suggested.append(offer)
            shared = common
    return suggested


def heads_needed(visibility: Visibility, mover: Token) -> int:
    """Returns the heads that outsiders need together to stop the mover, going by what the reader sees of it."""
    return interrupts.heads_to_stop(visibility.table, _visible_strength(visibility, mover))


def describe_failure(visibility: Visibility, mover: Token, failure: FailedInterrupt) -> Phrase:
    """Returns the sentence that says why an answer has not stopped the mover."""
    tokens = [visibility.table.tokens[each] for each in failure.tokens if each in visibility.table.tokens]
    return phrase(
        f"chat-failed.{failure.reason}", token=mover, interrupters=tokens, needed=heads_needed(visibility, mover)
    )


@dataclass(frozen=True)
class Advice:
    """For the offers with which one user would answer. `mine` are all that the user has to answer."""

    visibility: Visibility
    wait: Wait
    mine: Sequence[Offer]
    chosen: Sequence[Offer]

    @cached_property
    def stretches(self) -> list[Stretch]:
        """Where all the chosen tokens can interrupt."""
        return waits.shared_stretches(self.chosen) if self.chosen else []

    @cached_property
    def heads_needed(self) -> int:
        """The heads that it takes to stop the mover. Those who are in a zone need no more than one."""
        if any(offer.standing != "outsider" for offer in self.chosen):
            return 1
        return heads_needed(self.visibility, self.visibility.table.tokens[self.wait.route.mover])

    def heads_at(self, along_m: float) -> tuple[int, int]:
        """Returns the heads that interrupt at a place with the answers so far, and those that may still join them."""
        slack_m = self.visibility.table.settings.same_point_m
        given = [offer for offer in self._answered if at_most(abs(offer.stretches[0][0] - along_m), slack_m)]
        open_offers = [
            offer for offer in self._open if overlap(_widened(offer.stretches, slack_m), [(along_m, along_m)])
        ]
        return self._heads([*self.chosen, *given]), self._heads(open_offers)

    def suggested_place(self) -> float:
        """Returns the middle of the first stretch or, if it takes others' help, the place that most heads can share.

        Everybody who is asked gets the same shared place, or the nearest that they can reach.
        """
        if self._heads(self.chosen) >= self.heads_needed:
            return sum(self.stretches[0]) / 2
        # Places count as one while they are within `same_point_m`, so each may be off by half of that.
        slack_m = self.visibility.table.settings.same_point_m / 2
        own = _widened(self.stretches, slack_m)
        others = {offer: _widened(offer.stretches, slack_m) for offer in (*self._answered, *self._open)}

        def helpers(place_m: float) -> list[Offer]:
            return [offer for offer, stretches in others.items() if overlap(stretches, [(place_m, place_m)])]

        starts = sorted(low for stretches in (own, *others.values()) for low, _ in overlap(own, stretches))
        best_m = max(starts, key=lambda place_m: self._heads(helpers(place_m)))
        shared = own
        for offer in helpers(best_m):
            shared = overlap(shared, others[offer])
        return waits.nearest_place(self.stretches, sum((shared or own)[0]) / 2)

    @cached_property
    def _open(self) -> list[Offer]:
        """The outsiders for whom somebody else has yet to answer."""
        own = {offer.token for offer in self.mine}
        return self._visible_outsiders([offer for offer in self.wait.offers if offer.token not in own])

    @cached_property
    def _answered(self) -> list[Offer]:
        """The outsiders who do interrupt, each with the chosen place as its only stretch."""
        offers = [
            replace(offer, stretches=((each.along_m, each.along_m),))
            for each in self.wait.answers
            for offer in each.offers
        ]
        return self._visible_outsiders(offers)

    def _visible_outsiders(self, offers: Sequence[Offer]) -> list[Offer]:
        return [offer for offer in offers if offer.standing == "outsider" and self.visibility.find(offer.token)]

    def _heads(self, offers: Sequence[Offer]) -> int:
        return sum(_visible_strength(self.visibility, self.visibility.table.tokens[offer.token]) for offer in offers)


def _visible_strength(visibility: Visibility, token: Token) -> int:
    table = visibility.table
    return table.strength(
        each for each in visibility.visible(table.group(token)) if table.side(each) == table.side(token)
    )


def _widened(stretches: Sequence[Stretch], slack_m: float) -> list[Stretch]:
    return [(low - slack_m, high + slack_m) for low, high in stretches]
