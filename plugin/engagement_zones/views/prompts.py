"""Decides which panels open by themselves. Users of one role share the list, so a panel may be empty for some of them.

A prompt that a user has closed stays closed until its values change.
"""

from collections.abc import Iterator

from ..rules import former_owners, side_guesses
from ..rules.model import AreaReport, InterruptReport
from .panels.area import HiddenInAreaBand
from .panels.bands import FallenBand, FormerOwnersBand, without_hit_points
from .panels.base import PanelState
from .panels.hidden_tokens import hidden_token_prompts
from .panels.interrupt import FailedInterruptBand, InterruptBand
from .panels.setup import ClaimBand, PresetBand, SidesBand, is_untouched, player_characters
from .panels.tracker import FightPanel
from .reports import visible_report
from .viewer import Viewer


def prompts_for(viewer: Viewer) -> Iterator[PanelState]:
    """Yields the prompts of a room in which zones are on."""
    table = viewer.table
    if table.wait and viewer.visibility.find(table.wait.route.mover):
        yield InterruptBand(deadline=table.wait.deadline)
    yield FightPanel()
    if not table.wait and isinstance(report := visible_report(viewer), InterruptReport):
        yield FailedInterruptBand(token=report.token)
    if viewer.actor.role != "spectator" and (fallen := without_hit_points(viewer)):
        yield FallenBand(tokens=tuple(token.id for token in fallen))
    if viewer.actor.role == "player" and not all(token.owner for token in player_characters(viewer)):
        yield ClaimBand()
    if viewer.actor.is_gm:
        yield from _gm_prompts(viewer)


def _gm_prompts(viewer: Viewer) -> Iterator[PanelState]:
    table = viewer.table
    if is_untouched(viewer):
        yield PresetBand()
    if unconfirmed := side_guesses.unconfirmed(table):
        yield SidesBand(tokens=tuple(token.id for token in unconfirmed))
    yield from hidden_token_prompts(viewer)
    if isinstance(report := visible_report(viewer), AreaReport) and report.hidden:
        yield HiddenInAreaBand(tokens=report.hidden, at=report.centre)
    newcomers = {user for users in former_owners.namesakes(table).values() for user in users}
    if newcomers and not viewer.host_has("owners"):
        yield FormerOwnersBand(newcomers=tuple(sorted(newcomers)))
