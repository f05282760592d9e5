"""Undo and redo, each named after the step that it would take (V5)."""

from ..locales import catalogue
from .viewer import Data, Viewer
from .widgets import action


def history_actions(viewer: Viewer) -> list[Data]:
    return [undo_action(viewer), *([_action(viewer, "redo")] if viewer.fight.future else [])]


def undo_action(viewer: Viewer) -> Data:
    return _action(viewer, "undo")


def _action(viewer: Viewer, do: str) -> Data:
    steps = viewer.fight.past if do == "undo" else viewer.fight.future
    if not steps:
        return action(viewer, viewer.say(f"history.{do}_nothing"), do)
    step = steps[-1]
    name = catalogue(viewer.language).get(f"step.{step.command}", step.command)
    if token := viewer.find(step.token):
        name = viewer.say("history.step_of", token=token, step=name)
    # The number keeps two GMs who undo together from taking back two steps.
    return action(viewer, viewer.say(f"history.{do}", step=name), do, step=step.number)
