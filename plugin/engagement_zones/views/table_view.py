"""The table as one user sees it (V1, V2): all that the shim needs without asking."""

from collections.abc import Iterable

from ..rules import holding, sheet, sight, waits
from ..rules.pieces import STATES, Token, Zone
from ..rules.refusal import Refusal
from .viewer import Data, Viewer


def view(viewer: Viewer) -> Data:
    shared = shared_part(viewer)
    return {**shared, "zones": list(shared["zones"].values()), **own_part(viewer)}


def audience(viewer: Viewer) -> object:
    """Users of one audience have the same shared part, so it is built once for them all."""
    tokens = viewer.table.hidden
    return viewer.language, viewer.by.role, viewer.host_has, viewer.movable, tuple(map(viewer.sees, tokens))


def shared_part_since(viewer: Viewer, earlier: Viewer, old: Data) -> Data:
    """The shared part, given the same user's `old` one. Entries that cannot have changed are not built again."""
    table, before = viewer.table, earlier.table
    if (viewer.by.role, viewer.movable) != (earlier.by.role, earlier.movable) or table.settings is not before.settings:
        return shared_part(viewer)
    # What is said of a carried or hidden token depends on others too, and there are few.
    stale = {*table.changed_since(before), before.turns.token, table.turns.token}
    stale.update(token.id for load in (table.hidden, *table.carried.values()) for token in load)
    zones, tokens = {key: entry for key, entry in old["zones"].items() if key in table.zones}, dict(old["tokens"])
    for key, zone in table.zones.items():
        if before.zones.get(key) != zone or before.occupants(zone) != table.occupants(zone):
            stale.update(token.id for token in table.members[key])
            zones.pop(key, None)
            zones |= _zones(viewer, [zone])
    for token_id in filter(None, stale):
        tokens.pop(token_id, None)
        if token := viewer.find(token_id):
            tokens[token_id] = _token(viewer, token)
    return {**old, "round": table.turns.round, "zones": zones, "tokens": tokens}


def shared_part(viewer: Viewer) -> Data:
    table, settings = viewer.table, viewer.table.settings
    return {
        "enabled": settings.enabled,
        "strict": settings.enabled and settings.strict_move,
        "metres_per_cell": settings.metres_per_cell,
        "round": table.turns.round,
        "zones": _zones(viewer, table.zones.values()),
        "tokens": {token.id: _token(viewer, token) for token in viewer.seen(table.tokens.values())},
        "menus": [viewer.say(f"menu.{name}") for name in menu_names(viewer)],
        "reads": {
            "fields": sheet.names(settings.heads_field) + sheet.names(settings.move_field),
            "abilities": sheet.names(settings.ignore_block_ability) + sheet.names(settings.no_stray_ability),
        },
    }


def own_part(viewer: Viewer) -> Data:
    return {"role": viewer.by.role, "wait": _wait(viewer), "prompts": _prompts(viewer)}


def menu_names(viewer: Viewer) -> list[str]:
    if not viewer.table.settings.enabled or viewer.by.role == "spectator":
        return []
    return ["zones", "states", "manage"] if viewer.by.is_gm else ["zones", "states"]


def _zones(viewer: Viewer, zones: Iterable[Zone]) -> dict[int, Data]:
    table = viewer.table
    drawn = (zone for zone in zones if table.settings.enabled and sight.sees_zone(table, viewer.by, zone))
    return {zone.id: _zone(viewer, zone) for zone in drawn}


def own_states(viewer: Viewer) -> list[str]:
    """Those that the host has no switch and no picture for."""
    return [state for state in STATES if state not in viewer.host_has]


def _has_turn(viewer: Viewer, token: Token) -> bool:
    """A host's own tracker shows this, and may keep an entry from the players."""
    return viewer.table.turns.token == token.id and "turns" not in viewer.host_has


def _zone(viewer: Viewer, zone: Zone) -> Data:
    table = viewer.table
    size, over = table.sizes[zone.id], table.is_over(zone)
    figures = {"occupants": table.occupancy[zone.id], "capacity": table.capacity(zone)} if viewer.by.is_gm else {}
    notes = [viewer.say("mark.count", **figures)] if figures else []
    notes += [viewer.say(f"mark.{mark}") for mark, on in (("over", over), ("forming", zone.forming)) if on]
    return {
        "id": zone.id,
        "centre": zone.centre,
        "shape": "square" if zone.square else "circle",
        "radius_m": size.radius_m,
        "side_m": size.side_m,
        "members": [token.id for token in viewer.seen(table.members[zone.id])],
        "bystanders": [token.id for token in viewer.seen(table.bystanders[zone.id])],
        "forming": zone.forming,
        "over": over,
        "note": " ".join(notes),
        **figures,
    }


def _token(viewer: Viewer, token: Token) -> Data:
    table = viewer.table
    return {
        "at": token.at,
        "point": table.point(token),
        "size": token.size,
        "suffix": viewer.suffix(token),
        "zone": token.zone,
        "heads": table.heads(token),
        "states": [state for state in STATES if state in token.states],
        "out_of_play": token.out_of_play,
        "notice": token.notice is not None,
        "held_by": viewer.id_if_seen(token.held_by),
        "rides": viewer.id_if_seen(token.rides),
        "veiled": viewer.by.is_gm and bool(token.hidden_from),
        "turn": _has_turn(viewer, token),
        "marks": _marks(viewer, token) if table.settings.enabled else [],
        "stuck": why_stuck(viewer, token),
    }


def _marks(viewer: Viewer, token: Token) -> list[str]:
    marks = [state for state in own_states(viewer) if state in token.states]
    marks += ["out_of_play"] * token.out_of_play
    marks += [token.link.kind] if token.link else []
    marks += ["notice_ripe" if token.notice.ripe else "notice"] if token.notice else []
    marks += ["hidden"] * bool(token.hidden_from and viewer.by.is_gm and "hiding" not in viewer.host_has)
    marks += ["turn"] * _has_turn(viewer, token)
    return [viewer.say(f"mark.{mark}") for mark in marks]


def why_stuck(viewer: Viewer, token: Token) -> str | None:
    """Why this user may not drag the token. The host must know before the drag starts."""
    settings = viewer.table.settings
    if not settings.enabled or viewer.by.is_gm:
        return None
    if viewer.by.role == "spectator":
        return viewer.why(Refusal("not_allowed", "spectator"))
    if not viewer.may_move(token):
        return viewer.why(Refusal("not_allowed", "not_theirs", token=token))
    if settings.strict_move and (token.zone or token.states or token.link):
        try:
            holding.mover_for(viewer.table, token)
        except Refusal as refusal:
            return viewer.why(refusal)
    return None


def _wait(viewer: Viewer) -> Data | None:
    wait = viewer.table.wait
    if not wait or not viewer.find(wait.route.mover):
        return None
    offers = [offer for offer in waits.offered_to(viewer.table, viewer.by) if viewer.find(offer.token)]
    return {
        "mover": wait.route.mover,
        "seconds_left": round(max(wait.deadline - viewer.by.now, 0), 3),
        "offers": [{"token": each.token, "as": each.standing, "stretches": each.stretches} for each in offers],
    }


def _prompts(viewer: Viewer) -> list[Data]:
    """Panels that open by themselves, and stay for as long as they are listed."""
    table, prompts = viewer.table, []
    if not table.settings.enabled:
        return []
    if table.wait and viewer.find(table.wait.route.mover):
        prompts.append({"panel": "interrupt", "values": {"deadline": table.wait.deadline}})
    if table.turns.round and "turns" not in viewer.host_has:
        prompts.append({"panel": "tracker", "values": {}})
    if viewer.by.is_gm and table.hidden:
        if "hiding" not in viewer.host_has:
            prompts.append({"panel": "exposed", "values": {}})
        if lurking := [token.id for token in table.hidden if _fights_in_sight(viewer, token)]:
            prompts.append({"panel": "reveal", "values": {"tokens": lurking}})
    return prompts


def _fights_in_sight(viewer: Viewer, token: Token) -> bool:
    return token.zone is not None and any(not each.hidden_from for each in viewer.table.members[token.zone])
