"""The turn tracker, for hosts that have none."""

from collections.abc import Iterator

from ..rules import rounds
from ..rules.pieces import Token
from .history import undo_action
from .viewer import Data, Viewer
from .widgets import action, button, check, panel, row, setter, text


def _next(viewer: Viewer, label: str, **more: str) -> Data:
    turns = viewer.table.turns
    return action(viewer, label, "next_turn", round=turns.round, after=turns.token, **more)


def turn_actions(viewer: Viewer) -> Iterator[Data]:
    if viewer.table.turns.round:
        yield _next(viewer, viewer.say("tracker.next"))
        yield action(viewer, viewer.say("tracker.stop"), "stop_turns")
    else:
        yield _next(viewer, viewer.say("tracker.start"))


def tracker(viewer: Viewer, order: bool = False) -> Data:
    table, say = viewer.table, viewer.say
    current = viewer.find(table.turns.token)
    items = [text(say("tracker.turn_of", token=current), "strong")] if current else []
    if viewer.by.is_gm:
        advance, *others = turn_actions(viewer)
        items.append(row(button(advance, primary=True), *map(button, others)))
        if viewer.fight.past:
            items.append(button(undo_action(viewer)))
    elif rounds.may_end_turn(table, viewer.by):
        items.append(button(_next(viewer, say("tracker.end_mine")), primary=True))
    items.append(check(setter(say("tracker.order"), order=not order), order))
    if order:
        players = viewer.seen(rounds.order(table))
        items += [_place_in_order(viewer, players, place) for place in range(len(players))]
    return panel("corner", say("tracker.round", round=table.turns.round), items, fixed=True)


def _place_in_order(viewer: Viewer, players: list[Token], place: int) -> Data:
    token, say = players[place], viewer.say
    label = say("tracker.current" if token.id == viewer.table.turns.token else "tracker.other", token=token)
    if not viewer.by.is_gm:
        return text(label)
    # From the top, "up" goes round to the end.
    ahead = players[place - 1].id if place else None
    up = action(viewer, "↑", "turn_order", token=token.id, before=ahead)
    give = _next(viewer, label, token=token.id)
    return row(button(up, hint=say("tracker.up", token=token)), button(give, hint=say("tracker.give", token=token)))
