"""Builds the table as one user sees it (V1, V2)."""

from collections.abc import Hashable

from ..protocol.panels import PanelRequest
from ..protocol.views import OfferView, SheetReads, TokenView, View, WaitView, ZoneView
from ..rules import waits
from ..rules.model import STATES, Token, Zone
from .menu import menu_titles
from .movement import drag_refusal
from .panels.bands import RevealBand, VisibleWithoutShimBand
from .panels.interrupt import InterruptBand
from .panels.tracker import TrackerPanel
from .viewer import Viewer


def build_view(viewer: Viewer) -> View:
    """Returns the whole view."""
    table, settings = viewer.table, viewer.table.settings
    zones = viewer.visibility.zones() if settings.enabled else []
    return View(
        enabled=settings.enabled,
        strict=settings.enabled and settings.strict_move,
        metres_per_cell=settings.metres_per_cell,
        round=table.turns.round,
        zones=[_zone(viewer, zone) for zone in zones],
        tokens={token.id: _token(viewer, token) for token in viewer.visibility.tokens()},
        menus=menu_titles(viewer),
        reads=SheetReads(
            fields=settings.heads_fields + settings.move_fields,
            abilities=settings.ignore_block_abilities + settings.no_stray_abilities,
        ),
        role=viewer.actor.role,
        wait=wait_view(viewer),
        prompts=_prompts(viewer),
    )


def audience(viewer: Viewer) -> Hashable:
    """Returns everything about a user that their view depends on, except `wait`. Equal audiences can share a view."""
    sees_hidden = tuple(map(viewer.visibility.sees, viewer.table.hidden_tokens))
    return viewer.language, viewer.actor.role, viewer.actor.movable, viewer.context.host_features, sees_hidden


def _zone(viewer: Viewer, zone: Zone) -> ZoneView:
    table, say, is_gm = viewer.table, viewer.wording.say, viewer.actor.is_gm
    notes = []
    if is_gm:
        notes.append(say("tag-count", occupants=table.occupancy[zone.id], capacity=table.capacity(zone)))
    if table.is_over(zone):
        notes.append(say("tag-over"))
    if zone.forming:
        notes.append(say("tag-forming"))
    return ZoneView(
        id=zone.id,
        centre=zone.centre,
        shape="square" if zone.square else "circle",
        radius_m=table.sizes[zone.id].radius_m,
        side_m=table.sizes[zone.id].side_m,
        members=[token.id for token in viewer.visibility.visible(table.members[zone.id])],
        bystanders=[token.id for token in viewer.visibility.visible(table.bystanders[zone.id])],
        forming=zone.forming,
        over=table.is_over(zone),
        note=" ".join(notes),
        occupants=table.occupancy[zone.id] if is_gm else None,
        capacity=table.capacity(zone) if is_gm else None,
    )


def _token(viewer: Viewer, token: Token) -> TokenView:
    table = viewer.table
    return TokenView(
        at=token.at,
        point=table.point(token),
        size=token.size,
        suffix=viewer.wording.suffix(token),
        zone=token.zone,
        heads=table.heads(token),
        states=[state for state in STATES if state in token.states],
        out_of_play=token.out_of_play,
        notice=token.notice is not None,
        held_by=viewer.visibility.id_if_visible(token.held_by),
        rides=viewer.visibility.id_if_visible(token.rides),
        is_hidden=viewer.actor.is_gm and bool(token.hidden_from),
        turn=_has_turn(viewer, token),
        tags=_tags(viewer, token) if table.settings.enabled else [],
        drag_refusal=drag_refusal(viewer, token),
    )


def _has_turn(viewer: Viewer, token: Token) -> bool:
    # A host with its own tracker shows the turn there, and may keep an entry from the players.
    return viewer.table.turns.token == token.id and not viewer.host_has("turns")


def _tags(viewer: Viewer, token: Token) -> list[str]:
    tags: list[str] = [state for state in viewer.plugin_states if state in token.states]
    if token.out_of_play:
        tags.append("out_of_play")
    if token.link:
        tags.append(token.link.kind)
    if token.notice:
        tags.append("notice_ripe" if token.notice.ripe else "notice")
    if token.hidden_from and viewer.actor.is_gm and not viewer.host_has("hiding"):
        tags.append("hidden")
    if _has_turn(viewer, token):
        tags.append("turn")
    return [viewer.wording.say(f"tag-{tag}") for tag in tags]


def wait_view(viewer: Viewer) -> WaitView | None:
    """Returns the waiting move with this user's offers, or None if there is none or they cannot see the mover."""
    wait, find = viewer.table.wait, viewer.visibility.find
    if not wait or not find(wait.route.mover):
        return None
    offers = [offer for offer in waits.offers_for(viewer.table, viewer.actor) if find(offer.token)]
    return WaitView(
        mover=wait.route.mover,
        seconds_left=round(max(wait.deadline - viewer.context.now, 0), 3),
        offers=[OfferView(offer.token, offer.standing, offer.stretches) for offer in offers],
    )


def _prompts(viewer: Viewer) -> list[PanelRequest]:
    table = viewer.table
    if not table.settings.enabled:
        return []
    prompts = []
    if table.wait and viewer.visibility.find(table.wait.route.mover):
        prompts.append(InterruptBand(deadline=table.wait.deadline).request())
    if table.turns.round and not viewer.host_has("turns"):
        prompts.append(TrackerPanel().request())
    if viewer.actor.is_gm and table.hidden_tokens:
        if not viewer.host_has("hiding"):
            prompts.append(VisibleWithoutShimBand().request())
        if fighting := tuple(token.id for token in table.hidden_tokens if _shares_zone_with_visible(viewer, token)):
            prompts.append(RevealBand(tokens=fighting).request())
    return prompts


def _shares_zone_with_visible(viewer: Viewer, token: Token) -> bool:
    return token.zone is not None and any(not member.hidden_from for member in viewer.table.members[token.zone])
