"""The band of a move that waits (I6, I7)."""

from collections.abc import Iterator, Sequence

from ..rules import waits
from ..rules.geometry import Stretch, overlap
from ..rules.pieces import Offer, Wait
from .viewer import Data, Viewer
from .widgets import action, button, caption, check, circle, line, panel, row, select, setter, text, toggled


def interrupt(
    viewer: Viewer,
    deadline: float = 0,
    chosen: Sequence[str] | None = None,
    along_m: float | None = None,
    taker: int | None = None,
) -> Data:
    """`deadline` only tells one wait's prompt from the next."""
    table, say, wait = viewer.table, viewer.say, viewer.table.wait
    if not wait or not (mover := viewer.find(wait.route.mover)):
        return panel("band", "", [])
    offers = [offer for offer in waits.offered_to(table, viewer.by) if viewer.find(offer.token)]
    clock = {"kind": "countdown", "label": say("interrupt.left"), "value": max(wait.deadline - viewer.by.now, 0)}
    items = [row(text(say("interrupt.ask" if offers else "interrupt.waiting", token=mover), "strong"), clock)]
    shapes = []
    if offers:
        picked = _suggested(offers) if chosen is None else [offer for offer in offers if offer.token in chosen]
        stretches = waits.shared_stretches(picked) if picked else []
        if stretches:
            along_m = _first_contact(stretches) if along_m is None else waits.nearest_place(stretches, along_m)
        items += _choices(viewer, offers, picked, stretches, along_m or 0, taker)
        shapes = list(_shapes(viewer, wait, picked or offers, stretches, along_m or 0))
    if viewer.by.is_gm:
        items.append(row(*(button(action(viewer, say(f"interrupt.{do}"), do)) for do in ("decide", "cancel"))))
    return panel("band", say("interrupt.title"), items, shapes, fixed=True)


def _suggested(offers: list[Offer]) -> list[Offer]:
    """The token that can act first, with all who can join it."""
    first, *others = sorted(offers, key=lambda offer: (offer.stretches[0][0], offer.standing == "outsider"))
    picked, shared = [first], list(first.stretches)
    for offer in others:
        if not waits.are_mixed([first, offer]) and (both := overlap(shared, offer.stretches)):
            picked.append(offer)
            shared = both
    return picked


def _first_contact(stretches: list[Stretch]) -> float:
    """The middle of the first stretch: for an outsider, where the path passes nearest."""
    return sum(stretches[0]) / 2


def _choices(
    viewer: Viewer,
    offers: list[Offer],
    picked: list[Offer],
    stretches: list[Stretch],
    along_m: float,
    taker: int | None,
) -> Iterator[Data]:
    table, say, ids = viewer.table, viewer.say, [offer.token for offer in picked]

    def box(offer: Offer) -> Data:
        label = say(f"interrupt.{offer.standing}", token=table.tokens[offer.token])
        # Choosing one of the other sort starts the choice again.
        chosen = [offer.token] if waits.are_mixed([*picked, offer]) else toggled(ids, offer.token)
        return check(setter(label, chosen=chosen), offer in picked)

    yield row(*map(box, offers))
    zones = list(dict.fromkeys(filter(None, (table.tokens[each].zone for each in ids))))
    taker = taker if taker in zones else next(iter(zones), None)
    controls = []
    if stretches:
        span = {"least": stretches[0][0], "most": stretches[-1][1], "value": along_m, "into": ["along_m"]}
        controls.append({"kind": "slider", "label": say("interrupt.place"), "hint": viewer.length(along_m, 1), **span})
    if len(zones) > 1:
        choices = ((setter(say("word.zone", zone=each), taker=each), each == taker) for each in zones)
        controls.append(select(say("interrupt.taker"), choices))
    answer = action(viewer, say("interrupt.yes"), "answer", tokens=ids, along_m=along_m, zone=taker)
    if not stretches:
        answer["why"] = say("interrupt.no_shared_place" if ids else "interrupt.nobody")
    yield row(*controls, button(answer, primary=True), button(action(viewer, say("interrupt.no"), "answer", tokens=[])))
    if "why" in answer:
        yield text(answer["why"], "note")


def _shapes(viewer: Viewer, wait: Wait, offers: list[Offer], shared: list[Stretch], along_m: float) -> Iterator[Data]:
    path = wait.route.path
    yield line("path", path.points)
    stretches = shared or [stretch for offer in offers for stretch in offer.stretches]
    yield from (line("glow", path.part(*stretch).points) for stretch in stretches)
    if shared:
        spot = path.point_at(along_m)
        yield from (line("beyond", [viewer.table.tokens[offer.token].at, spot]) for offer in offers)
        yield circle("halt", spot, 0.4)
        yield caption(spot, viewer.length(along_m, 1))
