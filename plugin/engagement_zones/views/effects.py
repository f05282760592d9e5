"""Works out what the host must do after a command: move pictures and post chat lines."""

from collections.abc import Iterable

from ..protocol.replies import Effect, PlaceEffect
from ..rules.model import TokenId
from ..rules.outcome import Outcome
from ..rules.table import Table
from ..rules.visibility import Visibility
from ..storage.room_state import ChatOptions
from . import chat


def effects_of(before: Table, outcome: Outcome, options: ChatOptions) -> list[Effect]:
    """Returns all the effects of a settled outcome, including those about hidden tokens."""
    lines = [chat.line_for(outcome.table, event, options) for event in outcome.events]
    return [*_place_effects(before, outcome), *(line for line in lines if line)]


def visible_effects(visibility: Visibility, effects: Iterable[Effect]) -> list[Effect]:
    """Leaves out the effects that would move a token that the reader cannot see."""
    return [effect for effect in effects if not isinstance(effect, PlaceEffect) or visibility.find(effect.token)]


def _place_effects(before: Table, outcome: Outcome) -> list[PlaceEffect]:
    walkers = _walkers(outcome)
    effects = []
    for token in outcome.table.tokens.values():
        old = before.tokens.get(token.id, token)
        if token.at == outcome.host_positions.get(token.id, old.at):
            continue
        # A picture that the host has already moved would be seen to jump back and walk again.
        if outcome.move and token.id in walkers and token.id not in outcome.host_positions:
            effects.append(PlaceEffect(token.id, token.at, via=outcome.move.path.points[1:]))
        else:
            effects.append(PlaceEffect(token.id, token.at))
    return effects


def _walkers(outcome: Outcome) -> set[TokenId]:
    table, move = outcome.table, outcome.move
    if not move or move.status == "waiting" or move.token not in table.tokens:
        return set()
    return {token.id for token in table.with_carried(table.tokens[move.token], include_immobile=False)}
