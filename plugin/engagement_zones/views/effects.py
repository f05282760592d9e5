"""What the host must do after a command: move pictures and post lines."""

from collections.abc import Callable, Sequence

from ..rules.outcome import Outcome
from ..rules.table import Table
from . import chat
from .viewer import Data, Viewer


def effects(
    before: Table, outcome: Outcome, readers: chat.Public, draw: Callable[[Sequence[str]], str] | None
) -> list[Data]:
    lines = (chat.line(readers, event, draw) for event in outcome.events)
    return [*_places(before, outcome), *filter(None, lines)]


def _places(before: Table, outcome: Outcome) -> list[Data]:
    table, move = outcome.table, outcome.move
    walked = move and move.status != "waiting" and move.token in table.tokens
    walkers = {each.id for each in table.load(table.tokens[move.token], immobile=False)} if move and walked else ()
    places = []
    for token in table.tokens.values():
        old = before.tokens.get(token.id, token)
        if token.at != outcome.shown.get(token.id, old.at):
            place = {"type": "place", "token": token.id, "at": token.at}
            # A picture that the host has already moved would only be seen to jump back and walk again.
            if move and token.id in walkers and token.id not in outcome.shown:
                place["via"] = move.path.points[1:]
            places.append(place)
    return places


def seen_by(viewer: Viewer, effects: Sequence[Data]) -> list[Data]:
    return [effect for effect in effects if effect["type"] != "place" or viewer.find(effect["token"])]
