"""The band of a move that waits for answers (I6, I7), and the one that says why an interrupt has failed (I11)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...commands.interrupts import AnswerOffers, Cancel, Decide
from ...protocol.panels import Drawing, Panel, Widget
from ...protocol.types import BoundedNumber, TokenIds
from ...rules import interrupt_advice, waits
from ...rules.geometry import Path
from ...rules.interrupt_advice import Advice
from ...rules.model import ANY_GM, InterruptReport, Offer, TokenId, Wait, ZoneId
from ...rules.phrases import Length
from .. import drawings
from ..reports import visible_report
from ..viewer import Viewer
from ..widgets import action, button, checkbox, row, select, text, toggled, value_entry
from .base import PanelState, band, panel

# Each tick box carries the whole selection that pressing it gives.
_MAX_LISTED = 40


@panel("interrupt")
class InterruptBand(PanelState):
    """Asks a user whether their tokens interrupt. Everybody else who sees the mover gets its path and the countdown."""

    deadline: float = 0  # makes each wait's prompt differ from the last, so that the shim starts it with no values
    selected: TokenIds | None = None
    along_m: BoundedNumber | None = None
    zone: ZoneId | None = None

    def render(self, viewer: Viewer) -> Panel:
        say, find, wait = viewer.wording.say, viewer.visibility.find, viewer.table.wait
        mover = find(wait.route.mover) if wait else None
        if not wait or not mover:
            return band("", [])
        offers, path = visible_offers(viewer), wait.route.path
        countdown = Widget(say("interrupt-left"), kind="countdown", value=max(wait.deadline - viewer.context.now, 0))
        question = say("interrupt-ask" if offers else "interrupt-waiting", token=viewer.wording.with_rider(mover))
        items = [row(text(question, "strong"), countdown)]
        drawn = [drawings.line("path", path.points), drawings.circle("ghost", path.end, mover.size / 2)]
        if _is_on_answering_side(viewer, wait):
            items += _others(viewer, wait, offers)
            drawn += _chosen_places(viewer, wait)
        decide = Decide()
        if offers:
            advice = Advice(viewer.visibility, wait, offers, self._chosen(offers))
            answer = self._answer(viewer, advice)
            items += _controls(viewer, advice, answer)
            drawn += _drawings(viewer, path, advice, answer)
            if advice.stretches:
                decide = Decide(tokens=answer.tokens, along_m=answer.along_m, zone=answer.zone)
        if viewer.actor.is_gm:
            items += _gm_rows(viewer, wait, decide)
        return replace(band(say("interrupt-title"), items, drawn), stays_open=True)

    def _chosen(self, offers: Sequence[Offer]) -> list[Offer]:
        if self.selected is None:
            return interrupt_advice.suggested_offers(_listed(offers))
        return [offer for offer in offers if offer.token in self.selected]

    def _answer(self, viewer: Viewer, advice: Advice) -> AnswerOffers:
        along_m = self.along_m or 0
        if advice.stretches:
            along_m = (
                advice.suggested_place() if self.along_m is None else waits.nearest_place(advice.stretches, along_m)
            )
        zones = _zones_of(viewer, advice.chosen)
        zone = self.zone if self.zone in zones else next(iter(zones), None)
        return AnswerOffers(tokens=tuple(offer.token for offer in advice.chosen), along_m=along_m, zone=zone)


@panel("interrupt_failed")
class FailedInterruptBand(PanelState):
    """Tells those whose interrupt has not stopped the mover why, and the GMs."""

    token: TokenId | None = None  # only so that the prompt opens again for another mover

    def render(self, viewer: Viewer) -> Panel:
        table, actor, report = viewer.table, viewer.actor, visible_report(viewer)
        if not isinstance(report, InterruptReport):
            return band("", [])
        reasons = [
            interrupt_advice.describe_failure(viewer.visibility, table.tokens[report.token], failure)
            for failure in report.failures
            if actor.is_gm or _controls_any(viewer, failure.tokens)
        ]
        return band(
            viewer.wording.say("interrupt-title"), [text(viewer.wording.phrase(each), "warning") for each in reasons]
        )


def visible_offers(viewer: Viewer) -> list[Offer]:
    """Returns the offers that this user has yet to answer, for the tokens that they can see."""
    return [offer for offer in waits.offers_for(viewer.table, viewer.actor) if viewer.visibility.find(offer.token)]


def _controls_any(viewer: Viewer, token_ids: Sequence[TokenId]) -> bool:
    tokens = filter(None, map(viewer.visibility.find, token_ids))
    return any(viewer.table.is_controlled_by(token, viewer.actor.user) for token in tokens)


def _is_on_answering_side(viewer: Viewer, wait: Wait) -> bool:
    """The mover's user is not told what the enemies have chosen."""
    answered = [offer.token for answer in wait.answers for offer in answer.offers]
    return viewer.actor.is_gm or _controls_any(
        viewer, [*(offer.token for offer in wait.offers), *answered, *wait.passed]
    )


def _others(viewer: Viewer, wait: Wait, mine: Sequence[Offer]) -> Iterator[Widget]:
    """Yields a line that says who else is asked, and what each has answered."""
    wording = viewer.wording
    own = {offer.token for offer in mine}
    states = [(offer.token, "undecided", 0.0) for offer in wait.offers if offer.token not in own]
    states += [(offer.token, "interrupts", answer.along_m) for answer in wait.answers for offer in answer.offers]
    states += [(token_id, "passes", 0.0) for token_id in wait.passed]
    parts = [
        wording.say(f"interrupt-other.{state}", token=wording.with_rider(token), place=Length(along_m))
        for token_id, state, along_m in states
        if (token := viewer.visibility.find(token_id))
    ]
    if parts:
        yield text(wording.say("interrupt-others", answers=parts))


def _chosen_places(viewer: Viewer, wait: Wait) -> Iterator[Drawing]:
    for answer in wait.answers:
        spot = wait.route.path.point_at(answer.along_m)
        for token in filter(None, (viewer.visibility.find(offer.token) for offer in answer.offers)):
            yield drawings.line("shared", [token.at, spot])
            yield drawings.circle("dot", spot, 0.2)


def _zones_of(viewer: Viewer, offers: Sequence[Offer]) -> list[ZoneId]:
    tokens = [viewer.table.tokens[offer.token] for offer in offers]
    return list(dict.fromkeys(token.zone for token in tokens if token.zone))


def _controls(viewer: Viewer, advice: Advice, answer: AnswerOffers) -> Iterator[Widget]:
    say, along_m = viewer.wording.say, answer.along_m or 0
    boxes = [_checkbox(viewer, offer, advice.chosen) for offer in _listed(advice.mine)]
    if unlisted := len(advice.mine) - len(boxes):
        boxes.append(text(say("cards-more", count=unlisted), "note"))
    yield replace(row(*boxes), key="tokens")
    if advice.stretches and advice.heads_needed > 1:
        heads, possible = advice.heads_at(along_m)
        sentence = say("interrupt-heads", needed=advice.heads_needed, heads=heads, possible=possible)
        yield text(sentence, "text" if heads + possible >= advice.heads_needed else "warning")
    controls = [_slider(viewer, advice, along_m)] if advice.stretches else []
    if len(zones := _zones_of(viewer, advice.chosen)) > 1:
        choices = [value_entry(say("word-zone", zone=each), zone=each, checked=each == answer.zone) for each in zones]
        controls.append(select(say("interrupt-zone"), choices))
    interrupt = action(viewer, say("interrupt-yes"), answer)
    if not advice.stretches:
        interrupt = replace(interrupt, why=say("interrupt-no_shared_place" if advice.chosen else "interrupt-nobody"))
    let_pass = action(viewer, say("interrupt-no"), AnswerOffers(tokens=()))
    yield replace(row(*controls, button(interrupt, primary=True), button(let_pass)), key="answer")
    if interrupt.why:
        yield text(interrupt.why, "note")


def _listed(offers: Sequence[Offer]) -> list[Offer]:
    """Returns the offers that get a tick box. If there are too many, those are the ones that can interrupt first."""
    earliest = sorted(offers, key=lambda offer: offer.stretches[0][0])[:_MAX_LISTED]
    listed = {offer.token for offer in earliest}
    return [offer for offer in offers if offer.token in listed]


def _gm_rows(viewer: Viewer, wait: Wait, decide: Decide) -> Iterator[Widget]:
    say = viewer.wording.say
    users = dict.fromkeys(offer.answerer for offer in wait.offers)
    names = [say("role-gm") if user == ANY_GM else viewer.wording.user_name(user) for user in users]
    buttons = [action(viewer, say("interrupt-decide"), decide), action(viewer, say("interrupt-cancel"), Cancel())]
    yield replace(row(*map(button, buttons), text(say("interrupt-awaited", users=names), "note")), key="gm")


def _checkbox(viewer: Viewer, offer: Offer, chosen: Sequence[Offer]) -> Widget:
    name = viewer.wording.with_rider(viewer.table.tokens[offer.token])
    label = viewer.wording.say(f"interrupt-{offer.standing}", token=name)
    # A token that cannot interrupt together with the ticked ones replaces them.
    is_mixed = waits.are_mixed([*chosen, offer])
    selected = [offer.token] if is_mixed else toggled((each.token for each in chosen), offer.token)
    return checkbox(value_entry(label, selected=selected, checked=offer in chosen))


def _slider(viewer: Viewer, advice: Advice, along_m: float) -> Widget:
    return Widget(
        viewer.wording.say("interrupt-place"),
        kind="slider",
        minimum=advice.stretches[0][0],
        maximum=advice.stretches[-1][1],
        value=along_m,
        into=["along_m"],
        hint=viewer.wording.length(along_m),
    )


def _drawings(viewer: Viewer, path: Path, advice: Advice, answer: AnswerOffers) -> Iterator[Drawing]:
    stretches = advice.stretches or [each for offer in advice.chosen or advice.mine for each in offer.stretches]
    for stretch in stretches:
        yield drawings.line("glow", path.part(*stretch).points)
    if advice.stretches:
        along_m = answer.along_m or 0
        spot = path.point_at(along_m)
        for offer in advice.chosen:
            yield drawings.line("beyond", [viewer.table.tokens[offer.token].at, spot])
        yield drawings.circle("halt", spot, 0.4)
        yield drawings.caption(spot, viewer.wording.length(along_m))
