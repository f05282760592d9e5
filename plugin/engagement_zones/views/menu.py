"""A token's menu (V4)."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ..rules import checks, declaring, holding, managing, typed
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from .history import history_actions
from .table_view import menu_names, own_states
from .tracker import turn_actions
from .viewer import Data, Viewer
from .widgets import SEPARATOR, action, opener

# An enemy this much beyond the same point is listed with the reason; further ones would only clutter.
_NEAR_MISS_CELLS = 2
_MOST_NEAR_MISSES = 3


def menu(viewer: Viewer, token: Token, targets: Sequence[str] = ()) -> list[Data]:
    near = _neighbours(viewer, token)
    sections: dict[str, Callable[[], list[Iterable[Data]]]] = {
        "zones": lambda: [
            _engaging(viewer, token, near),
            _moving(viewer, token),
            _carrying(viewer, token, near),
            _shooting(viewer, token, targets),
            [_play(viewer, token)],
        ],
        "states": lambda: [_states(viewer, token), _belonging(viewer, token)],
        "manage": lambda: [_zone(viewer, token), _running(viewer, token), history_actions(viewer)],
    }
    return [{"label": viewer.say(f"menu.{name}"), "entries": _joined(sections[name]())} for name in menu_names(viewer)]


def _joined(sections: Iterable[Iterable[Data]]) -> list[Data]:
    return [entry for section in filter(None, map(list, sections)) for entry in (SEPARATOR, *section)][1:]


def _neighbours(viewer: Viewer, token: Token) -> list[Token]:
    table, settings = viewer.table, viewer.table.settings
    radius_m = settings.same_point_m + _NEAR_MISS_CELLS * settings.metres_per_cell
    near = viewer.seen(declaring.within(table, table.point(token), radius_m))
    return sorted((each for each in near if each.id != token.id), key=lambda each: table.apart_m(token, each))


def _engaging(viewer: Viewer, token: Token, near: list[Token]) -> Iterator[Data]:
    table, say = viewer.table, viewer.say
    enemies = [each for each in near if table.are_enemies(token, each) and not (token.zone and each.zone)]
    entries = [action(viewer, say("menu.declare", target=e), "declare", token=token.id, target=e.id) for e in enemies]
    yield from (entry for entry in entries if "why" not in entry)
    if token.zone is None:
        yield from [entry for entry in entries if "why" in entry][:_MOST_NEAR_MISSES]
        if not entries:
            yield {"label": say("menu.declare_nobody"), "why": _why_nobody(viewer, token, near)}
        zones = table.zones_of(table.mount_or_self(token))
        for zone in zones:
            label = say("menu.join_which", zone=zone.id) if len(zones) > 1 else say("menu.join")
            yield action(viewer, label, "join", token=token.id, zone=zone.id)
    else:
        yield action(viewer, say("menu.leave"), "leave", token=token.id)


def _why_nobody(viewer: Viewer, token: Token, near: list[Token]) -> str:
    table = viewer.table
    try:
        checks.require_in_play(token)
        checks.require_side(table, token)
        # Whoever put two tokens on one spot expected them to be enemies.
        if near and table.is_same_point(table.point(token), table.point(near[0])):
            checks.require_enemies(table, token, near[0])
    except Refusal as refusal:
        return viewer.why(refusal)
    return viewer.say("menu.no_enemy_near", most_m=float(table.settings.same_point_m))


def _moving(viewer: Viewer, token: Token) -> Iterator[Data]:
    entry = opener(viewer.say("menu.plan"), "planner", token=token.id)
    try:
        holding.mover_for(viewer.table, token)
    except Refusal as refusal:
        # An unstoppable move may still leave a zone, and is chosen in the planner.
        if refusal.code != "engaged":
            entry["why"] = viewer.why(refusal)
    if not viewer.may_move(token):
        entry["why"] = viewer.why(Refusal("not_allowed", "not_theirs", token=token))
    yield entry
    yield from notice_actions(viewer, token)


def notice_actions(viewer: Viewer, token: Token) -> Iterator[Data]:
    walker = viewer.table.mount_or_self(token)
    if walker.notice:
        yield action(viewer, viewer.say("menu.withdraw_notice"), "notice", token=token.id, on=False)
    elif viewer.table.settings.strict_move and viewer.table.zones_of(walker):
        yield action(viewer, viewer.say("menu.notice"), "notice", token=token.id, on=True)


def _carrying(viewer: Viewer, token: Token, near: list[Token]) -> Iterator[Data]:
    table, say = viewer.table, viewer.say
    if token.link:
        carrier = table.tokens[token.link.carrier]
        if token.held_by:
            yield action(viewer, say("menu.held_by", holder=carrier), "release", token=token.id)
        else:
            yield action(viewer, say("menu.dismount", mount=carrier), "ride", token=token.id, mount=None)
    for each in viewer.seen(table.carried.get(token.id, ())):
        if each.held_by:
            yield action(viewer, say("menu.holding", captive=each), "release", token=each.id)
        else:
            yield action(viewer, say("menu.set_down", rider=each), "ride", token=each.id, mount=None)
    linked = {each.id for each in (*table.chain(token), *table.load(token))}
    close = [each for each in near if each.id not in linked and table.is_same_point(*map(table.point, (token, each)))]
    enemies = [each for each in close if table.are_enemies(token, each)]
    mounts = [each for each in close if each not in enemies and table.side(each)]
    grabs = [action(viewer, say("menu.grab", target=e), "grab", token=token.id, target=e.id) for e in enemies]
    rides = [action(viewer, say("menu.ride", mount=e), "ride", token=token.id, mount=e.id) for e in mounts]
    # In a large melee everybody is at one point, and a flat list would not fit the screen.
    for entries, title in ((grabs, "menu.grab_any"), (rides, "menu.ride_any")):
        yield from entries if len(entries) <= _MOST_NEAR_MISSES else [{"label": say(title), "entries": entries}]


def _shooting(viewer: Viewer, token: Token, targets: Sequence[str]) -> Iterator[Data]:
    yield {"label": viewer.say("menu.target"), "target": token.id, "checked": token.id in targets}
    yield opener(viewer.say("fire.title"), "line_of_fire", token=token.id)
    yield opener(viewer.say("range.title"), "range", token=token.id)


def _play(viewer: Viewer, token: Token) -> Data:
    label = viewer.say("menu.back_in_play" if token.out_of_play else "menu.out_of_play")
    return action(viewer, label, "out_of_play", token=token.id, on=not token.out_of_play)


def _states(viewer: Viewer, token: Token) -> Iterator[Data]:
    for state in own_states(viewer):
        on = state in token.states
        yield {
            **action(viewer, viewer.say(f"state.{state}"), "state", token=token.id, state=state, on=not on),
            "checked": on,
        }


def _belonging(viewer: Viewer, token: Token) -> Iterator[Data]:
    say = viewer.say

    def described(label: str, checked: bool, **facts: object) -> Data:
        return {**action(viewer, label, "token", token=token.id, **facts), "checked": checked}

    if "sides" not in viewer.host_has:
        yield described(say("menu.npc"), token.npc, npc=not token.npc)
        known = {typed.fold(each.party): each.party for each in viewer.seen(viewer.table.tokens.values()) if each.party}
        parties = [described(name, key == typed.fold(token.party), party=name) for key, name in known.items()]
        parties += [described(say("menu.no_party"), not token.party, party="")]
        yield {
            "label": say("menu.party"),
            "entries": [*parties, opener(say("menu.new_party"), "party", token=token.id)],
        }
    if "owners" not in viewer.host_has:
        mine = token.owner == viewer.by.user
        claim = described(say("menu.claim"), mine, owner=None if mine else viewer.by.user)
        if "why" in claim and token.owner:
            claim["why"] = say("menu.claimed", user=viewer.user_name(token.owner))
        yield claim
    if viewer.by.is_gm and "hiding" not in viewer.host_has:
        yield described(say("menu.hide"), bool(token.hidden_from), hidden_from=[] if token.hidden_from else "all")


def _zone(viewer: Viewer, token: Token) -> Iterator[Data]:
    if token.zone is None:
        return
    zone, say = viewer.table.zones[token.zone], viewer.say
    shape = "circle" if zone.square else "square"
    yield action(viewer, say(f"menu.make_{shape}"), "shape", zone=zone.id, shape=shape)
    labels = {None: say("menu.capacity_limit", limit=viewer.table.settings.limit)}
    choices = labels | {each: say("menu.capacity_of", heads=each) for each in managing.capacities(viewer.table)}
    entries = [
        {**action(viewer, label, "capacity", zone=zone.id, capacity=each), "checked": each == zone.capacity}
        for each, label in choices.items()
    ]
    yield {"label": say("menu.capacity"), "entries": entries}
    yield action(viewer, say("menu.dissolve"), "dissolve", zone=zone.id)


def _running(viewer: Viewer, token: Token) -> Iterator[Data]:
    yield opener(viewer.say("placement.title"), "placement", token=token.id)
    if "turns" not in viewer.host_has:
        yield from turn_actions(viewer)
    yield opener(viewer.say("desk.title"), "desk")
    yield opener(viewer.say("menu.settings"), "settings")
    yield opener(viewer.say("end.title"), "end_fight")
