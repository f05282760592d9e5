"""The entries for undo, redo and taking back, each labelled with the step that it would revert (V5, M15)."""

from ..commands.undo import Redo, TakeBack, Undo, name_step, own_last_step
from ..protocol.panels import Entry
from .viewer import Viewer
from .widgets import action


def redo_entry(viewer: Viewer) -> Entry:
    """Returns the entry for redo."""
    future = viewer.context.fight.future
    if not future:
        return action(viewer, viewer.wording.say("history-redo_nothing"), Redo())
    label = viewer.wording.say("history-redo", step=name_step(future[-1], viewer.visibility))
    return action(viewer, label, Redo(step=future[-1].number))


def undo_entry(viewer: Viewer) -> Entry:
    """Returns the entry for undo. It names the step's number, so two GMs who press it together undo only one step."""
    past = viewer.context.fight.past
    if not past:
        return action(viewer, viewer.wording.say("history-undo_nothing"), Undo())
    label = viewer.wording.say("history-undo", step=name_step(past[-1], viewer.visibility))
    return action(viewer, label, Undo(step=past[-1].number))


def take_back_entry(viewer: Viewer) -> Entry:
    """Returns the entry with which a player undoes their own last step."""
    say, step = viewer.wording.say, own_last_step(viewer.context)
    if step is None:
        return action(viewer, say("history-take_back_nothing"), TakeBack())
    return action(viewer, say("history-undo", step=name_step(step, viewer.visibility)), TakeBack(step=step.number))
