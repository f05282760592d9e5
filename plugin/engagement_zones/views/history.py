"""The entries for undo and redo, each labelled with the step that it would revert (V5)."""

from ..commands.undo import Redo, Undo
from ..protocol.panels import Entry
from ..rules.undo import Step
from .viewer import Viewer
from .widgets import action


def history_entries(viewer: Viewer) -> list[Entry]:
    """Returns undo, and redo if there is anything to redo."""
    entries = [undo_entry(viewer)]
    if future := viewer.context.fight.future:
        label = viewer.wording.say("history-redo", step=_name(viewer, future[-1]))
        entries.append(action(viewer, label, Redo(step=future[-1].number)))
    return entries


def undo_entry(viewer: Viewer) -> Entry:
    """Returns the entry for undo. It names the step's number, so two GMs who press it together undo only one step."""
    past = viewer.context.fight.past
    if not past:
        return action(viewer, viewer.wording.say("history-undo_nothing"), Undo())
    label = viewer.wording.say("history-undo", step=_name(viewer, past[-1]))
    return action(viewer, label, Undo(step=past[-1].number))


def _name(viewer: Viewer, step: Step) -> str:
    name = viewer.wording.say_if_present(f"step-{step.command}") or step.command
    token = viewer.visibility.find(step.token)
    return viewer.wording.say("history-step_of", token=token, step=name) if token else name
