"""The questions whose results are built for one user's screen: `view`, `menu` and `panel`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import partial
from typing import Annotated

from ..commands.base import Question, command
from ..commands.context import Context
from ..protocol import fields, schemas
from ..protocol.panels import Menu, Panel
from ..protocol.types import UNSET, MaxItems, Name, ReadWith, TargetIds, Unset
from ..protocol.views import View
from ..rules.errors import Refusal
from ..rules.model import Ambush, TokenId
from .menu import build_menu
from .panels.base import FINISHED, PANELS
from .table_view import build_view
from .viewer import Viewer

PanelName = Annotated[str, ReadWith(partial(fields.choice, list(PANELS)), " | ".join(map(json.dumps, PANELS)))]


@command("view")
class GetView(Question):
    """The table as the sender sees it."""

    needs_enabled = False

    def respond(self, context: Context, language: str) -> View:
        return build_view(Viewer(context, language))


@command("menu")
class GetMenu(Question):
    """A token's menu. `aimed_at` lists the sender's targets."""

    token: TokenId
    aimed_at: TargetIds = ()

    needs_enabled = False

    def respond(self, context: Context, language: str) -> Menu:
        if not context.table.settings.enabled:
            return Menu([])
        return Menu(build_menu(Viewer(context, language, self.aimed_at), context.token(self.token)))


@command("panel")
class GetPanel(Question):
    """A panel for the shim to draw. Its names and values are not public."""

    panel: PanelName
    values: Mapping[str, object] = field(default_factory=dict)
    aimed_at: TargetIds = ()
    peers_without_shim: Annotated[tuple[Name, ...], MaxItems("users")] = field(
        default=(), metadata={"data_key": "strangers"}
    )
    known: tuple[Name, ...] | Unset = UNSET  # the digests of the parts that the page has, which are then left out

    needs_enabled = False
    # The settings form has the switch that creates a room.
    needs_room = False

    def respond(self, context: Context, language: str) -> Panel:
        panel = schemas.load(PANELS[self.panel], self.values)
        if not panel.permission.allows(context) or (panel.needs_enabled and not context.table.settings.enabled):
            return FINISHED
        try:
            return panel.render(Viewer(context, language, self.aimed_at, self.peers_without_shim))
        except Refusal:
            # The token that the panel is about has gone, or has been hidden.
            return FINISHED

    def ambushes(self, context: Context) -> Sequence[Ambush]:
        question = schemas.load(PANELS[self.panel], self.values).as_question(context, self.aimed_at)
        return question.ambushes(context) if question and context.table.settings.enabled else ()
