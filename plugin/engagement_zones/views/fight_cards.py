"""The fight panel's cards: one for each melee, with its sides and who is held, and one for everybody outside."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..commands.turns import Act
from ..protocol.panels import Entry, Widget
from ..rules import chat_details, restraint, turn_order
from ..rules.model import Token, Zone
from .quick_actions import is_playable
from .sides import side_numbers
from .viewer import Viewer
from .widgets import button, row, text, value_entry

# For each side of a card. The panel is sent again after every change, and nobody reads a longer list.
_MAX_LISTED = 20


def fight_cards(viewer: Viewer, selected: Token | None) -> Iterator[Widget]:
    """Yields the cards, with only what this user sees."""
    table, visibility, say = viewer.table, viewer.visibility, viewer.wording.say
    listed = set()
    for zone in visibility.zones():
        occupants = [token for token in visibility.visible(table.occupants(zone)) if token.id not in listed]
        listed |= {token.id for token in occupants}
        heading = replace(text(say("word-zone", zone=zone.id), "heading"), zone=zone.id)
        notes = list(_who_is_held(viewer, zone))
        if bystanders := [token for token in occupants if table.standing(token) == "bystander"]:
            notes.insert(0, text(say("cards-bystanders", tokens=bystanders[:_MAX_LISTED]), "note"))
        card = row(heading, _columns(viewer, occupants, selected), *notes, look="card")
        yield replace(card, zone=zone.id, key=f"zone {zone.id}")
    outside = [token for token in visibility.tokens() if token.id not in listed and table.takes_part(token)]
    if outside:
        heading = text(say("cards-outside" if listed else "cards-no_melee"), "heading")
        yield replace(row(heading, _columns(viewer, outside, selected), look="card"), key="outside")


def _by_side(viewer: Viewer, tokens: Sequence[Token]) -> dict[str, list[Token]]:
    sides: dict[str, list[Token]] = {side: [] for side in side_numbers(viewer.table)}
    for token in tokens:
        sides[viewer.table.side(token) or ""].append(token)
    return {side: allies for side, allies in sides.items() if allies}


def _columns(viewer: Viewer, tokens: Sequence[Token], selected: Token | None) -> Widget:
    by_side, sides = _by_side(viewer, tokens), side_numbers(viewer.table)
    # The first side keeps the left column even when it is empty.
    columns = [] if next(iter(sides)) in by_side or len(by_side) > 1 else [row(look="list")]
    for allies in by_side.values():
        shown = sorted(allies, key=lambda token: token.down)[:_MAX_LISTED]
        rows = [_token_row(viewer, token, is_selected=token == selected) for token in shown]
        if len(allies) > len(shown):
            rows.append(text(viewer.wording.say("cards-more", count=len(allies) - len(shown)), "note"))
        columns.append(row(*rows, look="list"))
    return row(*columns, look="columns")


def _token_row(viewer: Viewer, token: Token, *, is_selected: bool) -> Widget:
    """Returns the button that selects a token and, while it may still act, the one that starts its turn."""
    table, wording = viewer.table, viewer.wording
    items = [button(value_entry(wording.label(token), selected=token.id, checked=is_selected))]
    is_waiting = not (turn_order.has_turn(table, token) or turn_order.has_acted(table, token))
    takes_turns = turn_order.gets_turns(table, token) and turn_order.turn_holders(table, token) == [token]
    if table.side(token) == turn_order.acting_side(table) and is_waiting and takes_turns and is_playable(viewer, token):
        items.append(button(Entry("▶", command=Act(token=token.id)), hint=wording.say("tracker-give", token=token)))
    return replace(row(*items, look="token"), token=token.id, key=token.id)


def _who_is_held(viewer: Viewer, zone: Zone) -> Iterator[Widget]:
    """Yields a line for each side: whether its members may walk out, or else how many enemies must fall first."""
    table, say = viewer.table, viewer.wording.say
    if not table.settings.strict_move:
        return
    if table.is_over_capacity(zone):
        yield text(say("cards-over"), "note")
        return
    members = [token for token in viewer.visibility.visible(table.members[zone.id]) if not token.link]
    for side, allies in _by_side(viewer, members).items():
        to_fall = {token: restraint.heads_to_fall(table, zone, token, viewer.visibility.sees) for token in allies}
        held = [token for token in allies if to_fall[token]]
        name = chat_details.name_side(viewer.visibility, side)
        if not held:
            yield replace(text(say("cards-free", side=name), "note"), icon="notice_ripe")
            continue
        key = "cards-held" if table.settings.ignore_down else "cards-held.until_gone"
        who = name if held == allies else [viewer.wording.with_rider(token) for token in held]
        yield replace(text(say(key, who=who, heads=min(to_fall[token] for token in held)), "note"), icon="lock")
