"""The menu in which a GM says whether one of the host's objects is a wall. The host stores the choice."""

from collections.abc import Iterator
from typing import Literal, get_args

from ..commands import permissions
from ..commands.base import Question, command
from ..commands.context import Context
from ..protocol.panels import Entry, Menu
from ..protocol.types import BoundedNumber
from ..rules.phrases import Length
from ..rules.walls.model import Wall
from .viewer import Viewer

WallRole = Literal["auto", "wall", "none", "cover"]


@command("wall_menu")
class GetWallMenu(Question):
    """The choices for an object with these heights, in cells. Each entry's `set` has the `role` that it stands for."""

    top: BoundedNumber
    bottom: BoundedNumber = 0
    role: WallRole = "auto"
    upright: bool = True  # false for a slope or a bare floor

    permission = permissions.GMS

    def respond(self, context: Context, language: str) -> Menu:
        viewer = Viewer(context, language)
        return Menu([Entry(viewer.wording.say("menu-zones"), entries=list(self._entries(viewer)))])

    def _entries(self, viewer: Viewer) -> Iterator[Entry]:
        say = viewer.wording.say
        for role in get_args(WallRole):
            note = self._explain_height(viewer) if role == "auto" else say(f"wall-{role}.note")
            yield Entry(say(f"wall-{role}"), set={"role": role}, checked=role == self.role, note=note)

    def _explain_height(self, viewer: Viewer) -> str:
        say, settings = viewer.wording.say, viewer.table.settings
        if not self.upright:
            return say("wall-auto.flat")
        if settings.wall_height_m == "":
            return say("wall-auto.unset")
        if Wall((), top=self.top, bottom=self.bottom).counts(settings.wall_height_cells, 0):
            key = "wall-auto.high"
        else:
            key = (
                "wall-auto.raised"
                if self.bottom * settings.metres_per_cell >= settings.wall_height_m
                else "wall-auto.low"
            )
        return say(key, height=Length(self.top * settings.metres_per_cell), minimum=Length(settings.wall_height_m))
