"""The fight panel: the round and its buttons, the selected token's actions, each melee, and who is outside."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...commands import permissions
from ...commands.turns import ChangeTurnOrder
from ...protocol.panels import Entry, Panel, Widget
from ...rules import chat_details, turn_order
from ...rules.model import Token, TokenId
from ...rules.pausing import pausing
from ..fight_cards import fight_cards
from ..history import take_back_entry, undo_entry
from ..quick_actions import is_playable, quick_actions, token_to_act_for
from ..turn_entries import end_turn_entry, next_turn, start_entries, turn_entries
from ..viewer import Viewer
from ..widgets import button, checkbox, even_row, row, text, value_entry
from .base import PanelState, panel
from .roster import RosterPanel
from .settings_form import AllSettings

_END_TURN_KEY = "0"


@panel("tracker")
class FightPanel(PanelState):
    """It is open for as long as zones are on. Where the host's own tracker gives the turns, it leaves those out."""

    order: bool = False  # whether the order of turns is shown
    selected: TokenId | None = None  # the token that the user has last clicked, on the table or in this panel

    def render(self, viewer: Viewer) -> Panel:
        has_turns = not viewer.follows_host_turns
        is_running = has_turns and viewer.table.turns.round > 0
        # The buttons come first and keep their size, so that none moves from one press to the next.
        items = [_status(viewer)] if is_running else []
        token = token_to_act_for(viewer, viewer.visibility.find(self.selected))
        played = token if token and is_playable(viewer, token) else None
        if buttons := list(_turn_buttons(viewer, played)) if has_turns else []:
            items.append(even_row(*buttons))
        if permissions.PLAYERS.allows(viewer.context):
            undo = button(undo_entry(viewer) if viewer.actor.is_gm else take_back_entry(viewer))
            items += [quick_actions(viewer, token), even_row(replace(undo, icon="undo"))]
        if is_running and not turn_order.is_by_sides(viewer.table):
            items += self._order(viewer)
        items += fight_cards(viewer, token)
        if viewer.actor.is_gm:
            items.append(row(*_gm_buttons(viewer, is_running=is_running), look="footer"))
        return Panel("corner", _title(viewer), items, [], stays_open=True)

    def _order(self, viewer: Viewer) -> Iterator[Widget]:
        yield checkbox(value_entry(viewer.wording.say("tracker-order"), order=not self.order, checked=self.order))
        tokens = viewer.visibility.visible(turn_order.turn_takers(viewer.table)) if self.order else []
        yield from (_order_row(viewer, tokens, index) for index in pausing(range(len(tokens))))


def _title(viewer: Viewer) -> str:
    table, say = viewer.table, viewer.wording.say
    if viewer.follows_host_turns or not table.turns.round:
        return say("tracker-title")
    side = chat_details.name_side(viewer.visibility, turn_order.acting_side(table))
    return say("tracker-phase" if side else "tracker-round", round=table.turns.round, side=side)


def _status(viewer: Viewer) -> Widget:
    say = viewer.wording.say
    if current := viewer.visibility.find(viewer.table.turns.token):
        return replace(text(say("tracker-turn_of", token=current), "strong"), token=current.id, icon="turn")
    side = chat_details.name_side(viewer.visibility, turn_order.acting_side(viewer.table))
    return text(say("tracker-anybody" if side else "tracker-nobody", side=side), "strong")


def _turn_buttons(viewer: Viewer, chosen: Token | None) -> Iterator[Widget]:
    say, is_by_sides = viewer.wording.say, turn_order.is_by_sides(viewer.table)
    if not viewer.table.turns.round:
        if viewer.actor.is_gm:
            entries = start_entries(viewer, "tracker-first") if is_by_sides else turn_entries(viewer)
            yield from (button(entry, primary=True) for entry in entries)
    elif viewer.actor.is_gm:
        advance = button(turn_entries(viewer)[0], primary=True)
        if is_by_sides:
            yield advance
            yield replace(button(end_turn_entry(viewer, say("tracker-done"), chosen)), shortcut=_END_TURN_KEY)
        else:
            yield replace(advance, shortcut=_END_TURN_KEY)
    elif permissions.PLAYERS.allows(viewer.context):
        end_turn = end_turn_entry(viewer, say("tracker-done" if is_by_sides else "tracker-end_mine"), chosen)
        yield replace(button(end_turn, primary=True), shortcut=_END_TURN_KEY)


def _gm_buttons(viewer: Viewer, *, is_running: bool) -> Iterator[Widget]:
    say = viewer.wording.say
    yield button(RosterPanel().opening_entry(say("tracker-roster")))
    yield button(AllSettings().opening_entry(say("menu-settings")))
    if is_running:
        yield button(turn_entries(viewer)[-1])


def _marked_name(viewer: Viewer, token: Token) -> str:
    if turn_order.has_acted(viewer.table, token):
        return viewer.wording.say("tracker-acted", token=token)
    return viewer.wording.say(
        "tracker-current" if turn_order.has_turn(viewer.table, token) else "tracker-other", token=token
    )


def _order_row(viewer: Viewer, tokens: Sequence[Token], index: int) -> Widget:
    token, say = tokens[index], viewer.wording.say
    label = _marked_name(viewer, token)
    if not viewer.actor.is_gm:
        return replace(text(label), token=token.id)
    # Moving the first token up sends it to the end.
    previous = tokens[index - 1].id if index else None
    move_up = Entry("↑", command=ChangeTurnOrder(token=token.id, before=previous))
    give_turn = Entry(label, command=replace(next_turn(viewer), token=token.id))
    buttons = (
        button(move_up, hint=say("tracker-up", token=token)),
        button(give_turn, hint=say("tracker-give", token=token)),
    )
    return replace(row(*buttons), token=token.id)
