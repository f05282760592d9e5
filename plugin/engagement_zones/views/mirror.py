"""The fight as plain shapes, which the leader copies into the host for guests. It shows only what everybody may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from ..commands.base import Question, command
from ..commands.context import Context
from ..protocol.replies import Result
from ..rules.actors import ChatUser
from ..rules.geometry import Point
from ..rules.model import AreaReport
from .mirror_layout import LABEL_HEIGHT_CELLS, Floor, label_width
from .reports import visible_report
from .table_summary import token_summary
from .tags import public_tags, round_tags
from .viewer import Viewer


@dataclass(frozen=True)
class MirroredZone:
    """A circle, or a square whose side is twice `radius`, in cells."""

    key: str
    at: Point
    radius: float
    is_square: bool
    style: Literal["plain", "forming", "over"]


@dataclass(frozen=True)
class MirroredLabel:
    """A line of text on the table. `at` is its centre."""

    key: str
    at: Point
    text: str
    style: Literal["zone", "token", "turn"]


@dataclass(frozen=True)
class MirroredLine:
    """One leg of a move that waits for interrupts."""

    key: str
    start: Point
    end: Point


@dataclass(frozen=True)
class Mirror(Result):
    """A shape keeps its `key` for as long as it stands for the same thing."""

    zones: Sequence[MirroredZone]
    labels: Sequence[MirroredLabel]
    lines: Sequence[MirroredLine]


@command("mirror")
class GetMirror(Question):
    """What guests are shown on the table. Its keys are not public."""

    def respond(self, context: Context, language: str) -> Mirror:
        viewer = Viewer(replace(context, actor=ChatUser("spectator"), host_features=frozenset()), language)
        floor = Floor(viewer.visibility.tokens())
        # A token's label has fewer places to choose from than a zone's.
        token_labels = list(_token_labels(viewer, floor))
        zones = [*_zones(viewer, floor), *_area_effect(viewer)]
        labels = [*(label for _, label in zones), *token_labels]
        return Mirror([zone for zone, _ in zones], labels, list(_waiting_move(viewer)))


def _zones(viewer: Viewer, floor: Floor) -> Iterator[tuple[MirroredZone, MirroredLabel]]:
    table = viewer.table
    for zone in viewer.visibility.zones():
        size, is_over = table.sizes[zone.id], table.is_over_capacity(zone)
        radius = (size.side_m / 2 if zone.square else size.radius_m) / table.settings.metres_per_cell
        words = [viewer.wording.say("mirror-zone", zone=zone.id)]
        style: Literal["plain", "forming", "over"] = "plain"
        if zone.forming:
            style = "forming"
            words.append(viewer.wording.say("tag-forming"))
        if is_over:
            style = "over"
            words.append(viewer.wording.say("tag-over"))
        (x, y), text = zone.centre, " ".join(words)
        at = floor.place(text, [(x, y + radius), (x - radius, y), (x + radius, y), (x, y - radius)])
        label = MirroredLabel(f"number {zone.id}", at, text, "zone")
        yield MirroredZone(f"zone {zone.id}", zone.centre, radius, zone.square, style), label


def _area_effect(viewer: Viewer) -> Iterator[tuple[MirroredZone, MirroredLabel]]:
    report = visible_report(viewer)
    if isinstance(report, AreaReport):
        (x, y), radius = report.centre, report.radius_m / viewer.table.settings.metres_per_cell
        label = MirroredLabel("area label", (x, y - radius), viewer.wording.say("area-title"), "zone")
        yield MirroredZone("area", report.centre, radius, is_square=False, style="forming"), label


def _token_labels(viewer: Viewer, floor: Floor) -> Iterator[MirroredLabel]:
    table, wording = viewer.table, viewer.wording
    for token in viewer.visibility.tokens():
        summary, tags = token_summary(table, token), public_tags(token)
        if table.standing(token) == "bystander":
            tags.append("bystander")
        words = [
            wording.suffix(token),
            *round_tags(viewer, summary).values(),
            *(wording.say(f"tag-{tag}") for tag in tags),
        ]
        text = " ".join(filter(None, words))
        if text:
            (x, y), half = token.at, max(token.size, 0.5) / 2
            near, aside = y + half + LABEL_HEIGHT_CELLS / 2, half + label_width(text) / 2
            at = floor.place(text, [(x, near), (x + aside, y), (x - aside, y), (x, near + LABEL_HEIGHT_CELLS)])
            yield MirroredLabel(f"token {token.id}", at, text, "turn" if summary.has_turn else "token")


def _waiting_move(viewer: Viewer) -> Iterator[MirroredLine]:
    wait = viewer.table.wait
    if wait and viewer.visibility.find(wait.route.mover):
        for number, (start, end) in enumerate(pairwise(wait.route.path.points)):
            yield MirroredLine(f"leg {number}", start, end)
