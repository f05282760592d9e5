"""The turn tracker, for hosts that have none and for turns that go by sides (R4, R5)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...commands import permissions
from ...commands.turns import Act, ChangeTurnOrder, NextSide, NextTurn, StartTurns, StopTurns
from ...protocol.panels import Entry, Panel, Widget
from ...rules import chat_details, turn_order
from ...rules.model import Token
from ..history import take_back_entry, undo_entry
from ..viewer import Viewer
from ..widgets import action, button, checkbox, even_row, row, text, value_entry
from .area import AreaBand
from .base import PanelState, panel
from .roster import RosterPanel


@panel("start")
class StartPanel(PanelState):
    """Lets the GM start a fight with either side first."""

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        buttons = [button(entry, primary=True) for entry in _start_entries(viewer, "tracker-first")]
        items = [even_row(*buttons, _roster_button(viewer))] if len(buttons) > 1 else []
        return Panel("corner", viewer.wording.say("tracker-start"), items, [])


@panel("tracker")
class TrackerPanel(PanelState):
    """Shows the round, whose turn it is and who has acted, with the buttons that this user may press."""

    order: bool = False  # whether the order is shown

    def render(self, viewer: Viewer) -> Panel:
        table, say = viewer.table, viewer.wording.say
        if not table.turns.round:
            return Panel("corner", "", [], [])
        title = say("tracker-round", round=table.turns.round)
        side = chat_details.name_side(viewer.visibility, turn_order.acting_side(table))
        if side:
            title = say("tracker-phase", round=table.turns.round, side=side)
        current = viewer.visibility.find(table.turns.token)
        status = say("tracker-anybody" if side else "tracker-nobody")
        if current:
            status = say("tracker-turn_of", token=current)
        # The buttons come first and keep their size, so that none moves from one press to the next.
        items = list(_button_rows(viewer))
        if turn_order.is_by_sides(table):
            items.append(row(*_acting_side_buttons(viewer), text(status, "strong")))
        else:
            show_order = checkbox(value_entry(say("tracker-order"), order=not self.order, checked=self.order))
            items.append(even_row(text(status, "strong"), show_order))
            tokens = viewer.visibility.visible(turn_order.turn_takers(table)) if self.order else []
            items += [_order_row(viewer, tokens, index) for index in range(len(tokens))]
        return Panel("corner", title, items, [], stays_open=True)


def turn_entries(viewer: Viewer) -> list[Entry]:
    """Returns a GM's entries for starting turns, or for advancing and stopping them."""
    say, table = viewer.wording.say, viewer.table
    if not table.turns.round:
        by_sides = _start_entries(viewer, "tracker-start_with") if turn_order.is_by_sides(table) else []
        return by_sides or [action(viewer, say("tracker-start"), _next_turn(viewer))]
    advance = (
        _next_side_entry(viewer)
        if turn_order.is_by_sides(table)
        else action(viewer, say("tracker-next"), _next_turn(viewer))
    )
    return [advance, action(viewer, say("tracker-stop"), StopTurns())]


def act_entries(viewer: Viewer, token: Token) -> list[Entry]:
    """Returns the entry that starts or ends a token's turn, while its side acts."""
    table, say = viewer.table, viewer.wording.say
    if turn_order.acting_side(table) is None or table.side(token) != turn_order.acting_side(table):
        return []
    has_turn = turn_order.has_turn(table, token)
    return [action(viewer, say("tracker-done" if has_turn else "menu-act"), Act(token=token.id, done=has_turn))]


def _start_entries(viewer: Viewer, key: str) -> list[Entry]:
    table = viewer.table
    # The players' side comes first.
    tokens = sorted(turn_order.turn_takers(table), key=lambda token: token.npc)
    by_side = {table.side(token): token for token in tokens}
    return [
        action(
            viewer,
            viewer.wording.say(key, side=chat_details.name_side(viewer.visibility, side)),
            StartTurns(token=token.id),
        )
        for side, token in by_side.items()
    ]


def _next_turn(viewer: Viewer) -> NextTurn:
    turns = viewer.table.turns
    return NextTurn(round=turns.round, after=turns.token)


def _next_side_entry(viewer: Viewer) -> Entry:
    table, say, side = viewer.table, viewer.wording.say, turn_order.acting_side(viewer.table)
    token = next((each for each in table.tokens.values() if side and table.side(each) == side), None)
    name = chat_details.name_side(viewer.visibility, side)
    if token is None or name is None:
        return action(viewer, say("tracker-next"), _next_turn(viewer))
    return action(viewer, say("tracker-next_side", side=name), NextSide(round=table.turns.round, token=token.id))


def _button_rows(viewer: Viewer) -> Iterator[Widget]:
    say, is_by_sides = viewer.wording.say, turn_order.is_by_sides(viewer.table)
    if viewer.actor.is_gm:
        advance, stop = turn_entries(viewer)
        end_turn_buttons = [button(_end_turn_entry(viewer, say("tracker-done")))] if is_by_sides else []
        yield even_row(button(advance, primary=True), *end_turn_buttons, _area_button(viewer))
        yield even_row(button(undo_entry(viewer)), _roster_button(viewer), button(stop))
    elif permissions.PLAYERS.allows(viewer.context):
        end_turn = _end_turn_entry(viewer, say("tracker-done" if is_by_sides else "tracker-end_mine"))
        yield even_row(button(end_turn, primary=True), button(take_back_entry(viewer)), _area_button(viewer))


def _roster_button(viewer: Viewer) -> Widget:
    return button(RosterPanel().opening_entry(viewer.wording.say("tracker-roster")))


def _area_button(viewer: Viewer) -> Widget:
    label, token = viewer.wording.say("area-title"), _acting_token(viewer)
    return button(AreaBand(token=token.id).opening_entry(label) if token else _without_token(viewer, label))


def _end_turn_entry(viewer: Viewer, label: str) -> Entry:
    """A player whose only token has attacked without moving ends its turn with this one button too."""
    if viewer.table.turns.token and permissions.TURN_OWNER.allows(viewer.context):
        return action(viewer, label, _next_turn(viewer))
    token = _acting_token(viewer)
    return action(viewer, label, Act(token=token.id, done=True)) if token else _without_token(viewer, label)


def _acting_token(viewer: Viewer) -> Token | None:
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


def _acting_side_buttons(viewer: Viewer) -> Iterator[Widget]:
    """Yields a button for each token of the acting side. It stays in its place once the token has acted."""
    table, say, side = viewer.table, viewer.wording.say, turn_order.acting_side(viewer.table)
    for token in viewer.visibility.visible(turn_order.turn_takers(table)):
        if table.side(token) == side:
            entry = action(viewer, _marked_name(viewer, token), Act(token=token.id))
            if token.npc and not viewer.actor.is_gm and not viewer.actor.owns_or_shares(token):
                entry = Entry(entry.label, why=say("tracker-not_mine"))
            yield button(entry, primary=turn_order.has_turn(table, token), hint=say("tracker-give", token=token))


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
        return text(label)
    # Moving the first token up sends it to the end.
    previous = tokens[index - 1].id if index else None
    move_up = action(viewer, "↑", ChangeTurnOrder(token=token.id, before=previous))
    give_turn = action(viewer, label, replace(_next_turn(viewer), token=token.id))
    return row(
        button(move_up, hint=say("tracker-up", token=token)), button(give_turn, hint=say("tracker-give", token=token))
    )
