"""Builds the table as one user sees it (V1, V2)."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from ..commands.base import COMMANDS, ConfirmableChange
from ..protocol import REVISION
from ..protocol.views import OfferView, SheetReads, SideStrength, TokenView, View, WaitView, ZoneView
from ..rules import movement, side_guesses
from ..rules.model import STATES, TokenId
from ..rules.pausing import pause
from ..rules.settings import Settings
from . import drawings
from .menu import menu_titles
from .movement import drag_refusal
from .panels.interrupt import visible_offers
from .prompts import prompts_for
from .reports import draw_report
from .table_summary import TableSummary, TokenSummary, ZoneSummary, table_summary
from .tags import token_tags
from .viewer import Viewer

_CONFIRMABLE = [name for name, command in COMMANDS["socket"].items() if issubclass(command, ConfirmableChange)]


@dataclass(frozen=True)
class EarlierView:
    """A view that was built for the same audience, and the summary that it was built from."""

    view: View
    summary: TableSummary


def build_view(viewer: Viewer, summary: TableSummary | None = None, earlier: EarlierView | None = None) -> View:
    """Returns the whole view. With `earlier`, the entries whose summaries are unchanged are taken from there."""
    table, settings = viewer.table, viewer.table.settings
    summary = summary or table_summary(table)
    if earlier and (earlier.summary.settings, earlier.summary.side_numbers) != (settings, summary.side_numbers):
        earlier = None
    return View(
        enabled=settings.enabled,
        strict=settings.enabled and settings.strict_move,
        metres_per_cell=settings.metres_per_cell,
        round=table.turns.round,
        zones=_zones(viewer, summary, earlier) if settings.enabled else [],
        tokens=_tokens(viewer, summary, earlier),
        menus=menu_titles(viewer),
        reads=_sheet_reads(settings),
        role=viewer.actor.role,
        wait=wait_view(viewer),
        prompts=[prompt.request() for prompt in prompts_for(viewer)] if settings.enabled else [],
        confirmable=_CONFIRMABLE,
        revision=REVISION,
        follows_host_turns=viewer.follows_host_turns,
        drawings=draw_report(viewer),
    )


def _sheet_reads(settings: Settings) -> SheetReads:
    added_up = [name for entry in settings.move_fields for name in (entry, *movement.addends(entry))]
    fields = [*settings.heads_fields, *added_up, *settings.hp_fields, *side_guesses.PLAYER_FIELDS]

    def patterns(names: Sequence[str]) -> list[str]:
        # A shim knows only the wildcard `*`, and may send more than is read.
        return list(dict.fromkeys(name.replace("#", "*") for name in names))

    return SheetReads(
        fields=patterns(fields),
        abilities=list(dict.fromkeys(name for names in settings.ability_lists for name in names)),
        names=patterns([*side_guesses.MONSTER_FIELDS, *side_guesses.CHARACTER_FIELDS]),
    )


def audience(viewer: Viewer) -> Hashable:
    """Returns everything about a user that their view depends on, except `wait`. Equal audiences can share a view."""
    unseen = frozenset(token.id for token in viewer.table.hidden_tokens if not viewer.visibility.sees(token))
    return viewer.language, viewer.actor.role, viewer.actor.movable, viewer.context.host_features, unseen


def _zones(viewer: Viewer, summary: TableSummary, earlier: EarlierView | None) -> list[ZoneView]:
    earlier_entries = {zone.id: zone for zone in earlier.view.zones} if earlier else {}
    entries = []
    for zone_id, zone in summary.zones.items():
        if earlier and zone_id in earlier_entries and zone == earlier.summary.zones[zone_id]:
            entries.append(earlier_entries[zone_id])
        elif viewer.visibility.sees_zone(zone.zone):
            entries.append(_zone(viewer, zone, summary.side_numbers))
    return entries


def _tokens(viewer: Viewer, summary: TableSummary, earlier: EarlierView | None) -> dict[TokenId, TokenView]:
    entries = {}
    for token_id, token in summary.tokens.items():
        if earlier and token_id in earlier.view.tokens and token == earlier.summary.tokens[token_id]:
            entries[token_id] = earlier.view.tokens[token_id]
        elif viewer.visibility.sees(token.token):
            entries[token_id] = _token(viewer, token, summary.side_numbers)
    return entries


def _zone(viewer: Viewer, summary: ZoneSummary, side_numbers: Mapping[str, int]) -> ZoneView:
    zone, say, is_gm = summary.zone, viewer.wording.say, viewer.actor.is_gm
    notes = []
    if is_gm:
        notes.append(say("tag-count", occupants=summary.occupancy, capacity=summary.capacity))
    if summary.is_over_capacity:
        notes.append(say("tag-over"))
    if zone.forming:
        notes.append(say("tag-forming"))
    return ZoneView(
        id=zone.id,
        centre=zone.centre,
        shape="square" if zone.square else "circle",
        radius_m=summary.size.radius_m,
        side_m=summary.size.side_m,
        members=[token.id for token in viewer.visibility.visible(summary.members)],
        bystanders=[token.id for token in viewer.visibility.visible(summary.bystanders)],
        forming=zone.forming,
        over=summary.is_over_capacity,
        note=" ".join(notes),
        occupants=summary.occupancy if is_gm else None,
        capacity=summary.capacity if is_gm else None,
        outline=[(round(x, 3), round(y, 3)) for x, y in summary.outline] if summary.outline else None,
        label_at=drawings.near_rim(zone.centre, summary.outline) if summary.outline else None,
        balance=_balance(viewer, summary, side_numbers),
    )


def _balance(viewer: Viewer, summary: ZoneSummary, side_numbers: Mapping[str, int]) -> list[SideStrength]:
    table, heads = viewer.table, Counter[int]()
    for token in viewer.visibility.visible([*summary.members, *summary.bystanders]):
        heads[side_numbers[table.side(token) or ""]] += table.strength([token])
    return [SideStrength(side, count) for side, count in sorted(heads.items()) if count]


def _token(viewer: Viewer, summary: TokenSummary, side_numbers: Mapping[str, int]) -> TokenView:
    pause()
    token = summary.token
    tags = token_tags(viewer, summary) if viewer.table.settings.enabled else {}
    # A host with its own tracker shows the turn there, and may keep an entry from the players.
    has_turn = summary.has_turn and not viewer.follows_host_turns
    return TokenView(
        at=token.at,
        point=summary.point,
        size=token.size,
        suffix=viewer.wording.suffix(token),
        zone=token.zone,
        heads=summary.heads,
        states=[state for state in STATES if state in token.states],
        out_of_play=token.out_of_play,
        notice=token.notice is not None,
        held_by=viewer.visibility.id_if_visible(token.held_by),
        rides=viewer.visibility.id_if_visible(token.rides),
        is_hidden=viewer.actor.is_gm and bool(token.hidden_from),
        turn=has_turn,
        acted=summary.has_acted,
        walked_m=summary.walked_m,
        moved_as=summary.moved_as,
        tags=list(tags.values()),
        drag_refusal=drag_refusal(viewer, summary),
        name=viewer.wording.name(token),
        side=side_numbers.get(viewer.table.side(token) or ""),
        icons=list(tags),
    )


def wait_view(viewer: Viewer) -> WaitView | None:
    """Returns the waiting move with this user's offers, or None if there is none or they cannot see the mover."""
    wait = viewer.table.wait
    if not wait or not viewer.visibility.find(wait.route.mover):
        return None
    return WaitView(
        mover=wait.route.mover,
        seconds_left=round(max(wait.deadline - viewer.context.now, 0), 3),
        offers=[OfferView(offer.token, offer.standing, offer.stretches) for offer in visible_offers(viewer)],
    )
