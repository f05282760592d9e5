"""Builds a token's menu (V4). It has up to three submenus, each made of sections with a separator between them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..commands import permissions
from ..commands.engaging import SetOutOfPlay, SetState
from ..commands.grapples import Grab, Release, Ride
from ..commands.shooting import PickOpponent
from ..commands.tokens import SetToken
from ..commands.zones import Dissolve, SetCapacity, SetShape
from ..protocol.panels import Entry, PaletteLines
from ..rules import zone_management
from ..rules.model import Token
from ..rules.text_parsing import normalize
from .engaging_entries import engaging_entries, nearby_tokens
from .history import redo_entry, take_back_entry, undo_entry
from .movement import notice_entries
from .panels.area import AreaBand
from .panels.bands import EndFightBand, PartyBand
from .panels.placement import PlacementPanel
from .panels.planner import planner_entry
from .panels.roster import RosterPanel
from .panels.settings_form import AllSettings, invitation_entry
from .panels.shooting import LineOfFirePanel, RangePanel
from .sheet_entries import ability_entry, mode_entries
from .turn_entries import act_entries, turn_entries
from .viewer import Viewer
from .widgets import SEPARATOR, action

# In a large melee everybody is at one point, and a flat list of them would not fit the screen.
_MAX_ENTRIES_WITHOUT_SUBMENU = 3
_PALETTE_COMMANDS = (
    *("claim", "engage", "join", "leave", "notice", "interrupt", "pass", "line_of_fire"),
    *("end_turn", "take_back", "status", "help"),
)

Section = Callable[[Viewer, Token], Iterable[Entry]]


def build_menu(viewer: Viewer, token: Token) -> list[Entry]:
    """Returns the submenus that this user gets for the token."""
    submenus = []
    for key in _submenu_keys(viewer):
        entries: list[Entry] = []
        for section in _SUBMENUS[key]:
            section_entries = list(section(viewer, token))
            if entries and section_entries:
                entries.append(SEPARATOR)
            entries += section_entries
        submenus.append(Entry(viewer.wording.say(key), entries=entries))
    return submenus


def menu_titles(viewer: Viewer) -> list[str]:
    """Returns the titles of the submenus, so that a host can show them before their entries have arrived."""
    return [viewer.wording.say(key) for key in _submenu_keys(viewer)]


def _submenu_keys(viewer: Viewer) -> list[str]:
    if not viewer.table.settings.enabled or not permissions.PLAYERS.allows(viewer.context):
        return []
    return ["menu-zones", "menu-states", "menu-manage"] if viewer.actor.is_gm else ["menu-zones", "menu-states"]


def _moving(viewer: Viewer, token: Token) -> Iterator[Entry]:
    yield planner_entry(viewer, token)
    yield from notice_entries(viewer, token)
    yield from act_entries(viewer, token)
    if not viewer.actor.is_gm:
        yield take_back_entry(viewer)


def _carrying(viewer: Viewer, token: Token) -> Iterator[Entry]:
    yield from _ending_links(viewer, token)
    table, say = viewer.table, viewer.wording.say
    linked = {other.id for other in (*table.with_carriers(token), *table.with_carried(token))}
    grabs, rides = [], []
    for other in nearby_tokens(viewer, token):
        if other.id in linked or not table.is_in_reach(token, other):
            continue
        if table.are_enemies(token, other):
            grabs.append(action(viewer, say("menu-grab", target=other), Grab(token=token.id, target=other.id)))
        elif table.side(other):
            rides.append(action(viewer, say("menu-ride", mount=other), Ride(token=token.id, mount=other.id)))
    for entries, title in ((grabs, "menu-grab_any"), (rides, "menu-ride_any")):
        if len(entries) > _MAX_ENTRIES_WITHOUT_SUBMENU:
            yield Entry(say(title), entries=entries)
        else:
            yield from entries


def _ending_links(viewer: Viewer, token: Token) -> Iterator[Entry]:
    table, say = viewer.table, viewer.wording.say
    if token.held_by:
        yield action(viewer, say("menu-held_by", holder=table.tokens[token.held_by]), Release(token=token.id))
    if token.rides:
        yield action(viewer, say("menu-dismount", mount=table.tokens[token.rides]), Ride(token=token.id, mount=None))
    for carried in viewer.visibility.visible(table.carried.get(token.id, ())):
        if carried.held_by:
            yield action(viewer, say("menu-holding", captive=carried), Release(token=carried.id))
        else:
            yield action(viewer, say("menu-set_down", rider=carried), Ride(token=carried.id, mount=None))


def _shooting(viewer: Viewer, token: Token) -> Iterator[Entry]:
    say = viewer.wording.say
    yield Entry(say("menu-target"), target=token.id, checked=token.id in viewer.targets)
    yield LineOfFirePanel(token=token.id).opening_entry(say("fire-title"))
    yield AreaBand(token=token.id).opening_entry(say("area-title"))
    yield RangePanel(token=token.id).opening_entry(say("range-title"))
    if viewer.actor.is_gm and token.zone:
        yield action(viewer, say("menu-pick_opponent"), PickOpponent(token=token.id))


def _in_play(viewer: Viewer, token: Token) -> Iterator[Entry]:
    label = viewer.wording.say("menu-back_in_play" if token.out_of_play else "menu-out_of_play")
    yield action(viewer, label, SetOutOfPlay(token=token.id, on=not token.out_of_play))


def _states(viewer: Viewer, token: Token) -> Iterator[Entry]:
    for state in viewer.plugin_states:
        is_on = state in token.states
        toggle = SetState(token=token.id, state=state, on=not is_on)
        entry = action(viewer, viewer.wording.say(f"state-{state}"), toggle, checked=is_on)
        yield replace(entry, note=viewer.wording.say_if_present(f"state-{state}.note"))


def _sheet(viewer: Viewer, token: Token) -> Iterator[Entry]:
    # A monster's abilities and speeds are the GM's to tell.
    if viewer.actor.is_gm or viewer.table.is_controlled_by(token, viewer.actor.user):
        yield from mode_entries(viewer, token, "menu-mode")
        for names in viewer.table.settings.ability_lists:
            yield ability_entry(viewer, [token], names)


def _side_and_owner(viewer: Viewer, token: Token) -> Iterator[Entry]:
    say = viewer.wording.say
    if not viewer.host_has("sides"):
        yield action(viewer, say("menu-npc"), SetToken(token=token.id, npc=not token.npc), checked=token.npc)
        yield Entry(say("menu-party"), entries=list(_parties(viewer, token)))
    if not viewer.host_has("owners"):
        is_mine = viewer.actor.owns(token)
        toggle = SetToken(token=token.id, owner=None if is_mine else viewer.actor.user)
        claim = action(viewer, say("menu-claim"), toggle, checked=is_mine)
        if claim.why and token.owner:
            claim = replace(claim, why=say("menu-claimed", user=viewer.wording.user_name(token.owner)))
        yield claim


def _hiding(viewer: Viewer, token: Token) -> Iterator[Entry]:
    if not viewer.host_has("hiding"):
        say = viewer.wording.say
        toggle = SetToken(token=token.id, hidden_from=frozenset() if token.hidden_from else "all")
        yield replace(
            action(viewer, say("menu-hide"), toggle, checked=bool(token.hidden_from)), note=say("menu-hide.note")
        )


def _parties(viewer: Viewer, token: Token) -> Iterator[Entry]:
    say = viewer.wording.say
    parties = {normalize(other.party): other.party for other in viewer.visibility.tokens() if other.party}
    for key, name in parties.items():
        yield action(viewer, name, SetToken(token=token.id, party=name), checked=key == normalize(token.party))
    no_party = action(viewer, say("menu-no_party"), SetToken(token=token.id, party=""), checked=not token.party)
    yield no_party
    yield replace(PartyBand(token=token.id).opening_entry(say("menu-new_party")), why=no_party.why)


def _zone(viewer: Viewer, token: Token) -> Iterator[Entry]:
    if token.zone is None:
        return
    table, say = viewer.table, viewer.wording.say
    zone = table.zones[token.zone]
    if zone.square:
        yield action(viewer, say("menu-make_circle"), SetShape(zone=zone.id, shape="circle"))
    else:
        yield action(viewer, say("menu-make_square"), SetShape(zone=zone.id, shape="square"))
    labels: dict[int | None, str] = {None: say("menu-capacity_limit", limit=table.settings.max_heads)}
    labels |= {heads: say("menu-capacity_of", heads=heads) for heads in zone_management.allowed_capacities(table)}
    capacities = [
        action(viewer, label, SetCapacity(zone=zone.id, capacity=heads), checked=heads == zone.capacity)
        for heads, label in labels.items()
    ]
    yield Entry(say("menu-capacity"), entries=capacities)
    yield action(viewer, say("menu-dissolve"), Dissolve(zone=zone.id))


def _gm_tools(viewer: Viewer, token: Token) -> Iterator[Entry]:
    say = viewer.wording.say
    yield PlacementPanel(token=token.id).opening_entry(say("placement-title"))
    if not viewer.follows_host_turns:
        yield from turn_entries(viewer)
    yield RosterPanel().opening_entry(say("roster-title"))
    yield AllSettings().opening_entry(say("menu-settings"))
    yield EndFightBand().opening_entry(say("end-title"))


def _for_players(viewer: Viewer, token: Token) -> Iterator[Entry]:
    say = viewer.wording.say
    if viewer.host_has("invitation"):
        yield invitation_entry(viewer)
    if viewer.host_has("guests"):
        lines = [f"!{say(f'command-{key}')}" for key in _PALETTE_COMMANDS]
        yield Entry(say("menu-palette"), palette=PaletteLines(token.id, lines, say("menu-palette_done", token=token)))


def _history(viewer: Viewer, token: Token) -> Iterator[Entry]:
    yield undo_entry(viewer)
    if viewer.context.fight.future:
        yield redo_entry(viewer)


# The sections of each submenu, by the key of its title.
_SUBMENUS: Mapping[str, Sequence[Section]] = {
    "menu-zones": (engaging_entries, _moving, _carrying, _shooting, _in_play),
    "menu-states": (_states, _sheet, _side_and_owner),
    "menu-manage": (_hiding, _zone, _gm_tools, _for_players, _history),
}
