"""The entries that start, advance and end turns (R4, R5), for the menu and the fight panel."""

from dataclasses import replace

from ..commands import permissions
from ..commands.turns import Act, NextSide, NextTurn, StartTurns, StopTurns
from ..protocol.panels import Entry
from ..rules import chat_details, rounds, side_guesses, turn_order
from ..rules.model import Token
from .viewer import Viewer
from .widgets import action


def turn_entries(viewer: Viewer) -> list[Entry]:
    """Returns a GM's entries for starting turns, or for advancing and stopping them."""
    say, table = viewer.wording.say, viewer.table
    if not table.turns.round:
        by_sides = start_entries(viewer, "tracker-start_with") if turn_order.is_by_sides(table) else []
        return by_sides or [action(viewer, say("tracker-start"), next_turn(viewer))]
    advance = (
        _next_side_entry(viewer)
        if turn_order.is_by_sides(table)
        else action(viewer, say("tracker-next"), next_turn(viewer))
    )
    return [advance, action(viewer, say("tracker-stop"), StopTurns())]


def act_entries(viewer: Viewer, token: Token) -> list[Entry]:
    """Returns the entry that starts or ends a token's turn, while its side acts."""
    table, say = viewer.table, viewer.wording.say
    if turn_order.acting_side(table) is None or table.side(token) != turn_order.acting_side(table):
        return []
    has_turn = turn_order.has_turn(table, token)
    return [action(viewer, say("tracker-done" if has_turn else "menu-act"), Act(token=token.id, done=has_turn))]


def start_entries(viewer: Viewer, key: str) -> list[Entry]:
    """Returns an entry for each side that may go first, labelled with the message `key`."""
    table = viewer.table
    # The players' side comes first.
    tokens = sorted(turn_order.turn_takers(table), key=lambda token: token.npc)
    by_side = {table.side(token): token for token in tokens}
    entries = [
        action(
            viewer,
            viewer.wording.say(key, side=chat_details.name_side(viewer.visibility, side)),
            StartTurns(token=token.id),
        )
        for side, token in by_side.items()
    ]
    # Until then, new monsters are on the players' side.
    if any(side_guesses.guess(table, token).npc != token.npc for token in side_guesses.unconfirmed(table)):
        return [replace(entry, why=viewer.wording.say("tracker-confirm_sides")) for entry in entries]
    return entries


def next_turn(viewer: Viewer) -> NextTurn:
    """Returns the command that ends the current turn."""
    turns = viewer.table.turns
    return NextTurn(round=turns.round, after=turns.token)


def _next_side_entry(viewer: Viewer) -> Entry:
    table, say, side = viewer.table, viewer.wording.say, turn_order.acting_side(viewer.table)
    token = next((each for each in table.tokens.values() if side and table.side(each) == side), None)
    name = chat_details.name_side(viewer.visibility, side)
    if token is None or name is None:
        return action(viewer, say("tracker-next"), next_turn(viewer))
    return action(viewer, say("tracker-next_side", side=name), NextSide(round=table.turns.round, token=token.id))


def end_turn_entry(viewer: Viewer, label: str, chosen: Token | None = None) -> Entry:
    """Returns the entry that ends a turn.

    It also serves a token that has attacked without moving: the `chosen` one, or else the player's only one.
    """
    if viewer.table.turns.token and permissions.TURN_OWNER.allows(viewer.context):
        return action(viewer, label, next_turn(viewer))
    is_waiting = chosen and turn_order.acting_side(viewer.table) and not rounds.why_out_of_turn(viewer.table, chosen)
    token = chosen if is_waiting else acting_token(viewer)
    return action(viewer, label, Act(token=token.id, done=True)) if token else _without_token(viewer, label)


def acting_token(viewer: Viewer) -> Token | None:
    """Returns the user's token that has the turn, or else their only one that has yet to act in this phase."""
    current = viewer.visibility.find(viewer.table.turns.token)
    if current and permissions.TURN_OWNER.allows(viewer.context):
        return current
    own = _own_waiting_tokens(viewer)
    return own[0] if len(own) == 1 else None


def _own_waiting_tokens(viewer: Viewer) -> list[Token]:
    side = turn_order.acting_side(viewer.table)
    waiting = viewer.visibility.visible(turn_order.waiting(viewer.table, side)) if side else []
    # In PlanarAlly, all players often share every character.
    has_own = any(map(viewer.actor.owns, viewer.table.tokens.values()))
    return list(filter(viewer.actor.owns if has_own else viewer.actor.owns_or_shares, waiting))


def _without_token(viewer: Viewer, label: str) -> Entry:
    """Returns a disabled entry with no command, since that would name a hidden token whose turn it is."""
    can_choose = viewer.actor.is_gm or _own_waiting_tokens(viewer)
    return Entry(label, why=viewer.wording.say("tracker-choose" if can_choose else "tracker-not_mine"))
