"""Works out what each seat is sent when its room changes: the difference between two views, and its effects."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from ..protocol.json_output import dump
from ..protocol.panels import Drawing
from ..protocol.replies import Effect
from ..protocol.schemas import keys_of
from ..protocol.views import Update, View
from ..rules import turn_order
from ..rules.pausing import pausing
from ..storage.room_state import RoomState, Seat
from ..views import previews, reports, table_view
from ..views.effects import visible_effects
from ..views.table_summary import TableSummary, table_summary
from ..views.viewer import Viewer
from . import seats
from .delivery import Delivery

K = TypeVar("K")
V = TypeVar("V")

# These keys of a view are small, and are in every update whether or not they changed.
_ALWAYS_SENT = ("role", "wait", "prompts")


@dataclass(frozen=True)
class SeatViews:
    """What every seat sees as of one update. The seats of one audience share a view, so it is built only once."""

    update_number: int
    summary: TableSummary
    audience_by_seat: Mapping[str, Hashable]
    view_by_audience: Mapping[Hashable, View]


def is_visible_change(old: RoomState, new: RoomState) -> bool:
    """Tells whether pages must be sent an update. An acknowledgement or a receipt alone needs none."""
    has_new_effects = new.effects_made != old.effects_made
    return has_new_effects or (new.fight, new.seats, new.accounts) != (old.fight, old.seats, old.accounts)


def build_views(state: RoomState, now: float, earlier: SeatViews | None = None) -> SeatViews:
    """Returns the views of all the seats. Any `earlier` views of the room make that faster."""
    summary = table_summary(state.table, earlier.summary if earlier else None)
    audience_by_seat: dict[str, Hashable] = {}
    view_by_audience: dict[Hashable, View] = {}
    for seat in pausing(state.seats):
        viewer = _viewer(state, seat, now)
        audience = audience_by_seat[seat.id] = table_view.audience(viewer)
        if audience in view_by_audience:
            continue
        earlier_view = None
        if earlier and audience in earlier.view_by_audience:
            earlier_view = table_view.EarlierView(earlier.view_by_audience[audience], earlier.summary)
        view_by_audience[audience] = table_view.build_view(viewer, summary, earlier_view)
    return SeatViews(state.update_number, summary, audience_by_seat, view_by_audience)


def build_deliveries(
    old: RoomState, new: RoomState, before: SeatViews, after: SeatViews, now: float, whole_view_for: str | None = None
) -> tuple[RoomState, list[Delivery]]:
    """Returns the updates that lead from `before` to `after`. The seat `whole_view_for` gets its whole view.

    A seat with nothing to learn gets none, since an empty one would tell it that a hidden token has changed (V1).
    The state that is returned counts those, so that each seat's numbers have no gaps.
    """
    # Grouped by the audience that a seat was in, or None, and by the one that it is in now.
    groups: dict[tuple[Hashable, Hashable], list[Seat]] = {}
    for seat in new.seats:
        old_audience = None if seat.id == whole_view_for else before.audience_by_seat.get(seat.id)
        groups.setdefault((old_audience, after.audience_by_seat[seat.id]), []).append(seat)

    deliveries = []
    only_previews = whole_view_for is None and not is_visible_change(_without_previews(old), _without_previews(new))
    skipped = {seat.id: new.skipped_updates[seat.id] for seat in new.seats if seat.id in new.skipped_updates}
    for (old_audience, audience), group in groups.items():
        shared = _difference(before.view_by_audience.get(old_audience), after.view_by_audience[audience])
        is_same_table = not (shared.whole or shared.tokens or shared.zones)
        updates: list[Update] = []
        recipients: list[list[Seat]] = []
        for seat in pausing(group):
            viewer = _viewer(new, seat, now)
            drawn = _previews(new, seat, now)
            has_new_previews = drawn != ([] if shared.whole else _previews(old, seat, now))
            is_same = is_same_table and not has_new_previews
            if is_same and (only_previews or not _has_news(_viewer(old, seat, now), viewer, old, new)):
                skipped[seat.id] = skipped.get(seat.id, 0) + 1
                continue
            update = replace(
                shared,
                number=new.update_number - skipped.get(seat.id, 0),
                is_leader=viewer.actor.is_leader,
                view={**shared.view, "wait": table_view.wait_view(viewer)},
                effects=_effects(viewer, old, new),
                previews=drawn if has_new_previews else None,
                only_previews=only_previews,
            )
            if update not in updates:
                updates.append(update)
                recipients.append([])
            recipients[updates.index(update)].append(seat)
        deliveries += [Delivery(each, dump(update)) for each, update in zip(recipients, updates, strict=True)]
    return replace(new, skipped_updates=skipped), deliveries


def _has_news(before: Viewer, after: Viewer, old: RoomState, new: RoomState) -> bool:
    """Tells whether anything that the user may know has changed. Panels show more than the view, so that counts too."""
    if after.actor.is_gm or before.actor != after.actor or _known_state(before) != _known_state(after):
        return True
    return any(effect.id and effect.id > old.effects_made for effect in _effects(after, old, new))


def _known_state(viewer: Viewer) -> object:
    table, visibility = viewer.table, viewer.visibility
    turns, wait = turn_order.visible_turns(table, visibility), table_view.wait_view(viewer)
    # The band of a waiting move shows who has answered.
    asked = [offer.token for offer in table.wait.offers if visibility.find(offer.token)] if table.wait and wait else []
    moment = turns, wait, asked, reports.visible_report(viewer)
    # A door that opens behind their fog is no news.
    ground = table.bounds, visibility.sight or table.walls
    return table.settings, table.users, ground, visibility.tokens(), visibility.zones(), moment


def _without_previews(state: RoomState) -> RoomState:
    if not any(seat.preview for seat in state.seats):
        return state
    return replace(state, seats=tuple(replace(seat, preview=None) for seat in state.seats))


def _previews(state: RoomState, seat: Seat, now: float) -> list[Drawing]:
    shown = [each.preview for each in state.seats if each.preview and each.id != seat.id]
    return previews.draw_previews(_viewer(state, seat, now), shown) if shown else []


def _viewer(state: RoomState, seat: Seat, now: float) -> Viewer:
    return Viewer(seats.context_for(state, seat, now), seat.language)


def _effects(viewer: Viewer, old: RoomState, new: RoomState) -> list[Effect]:
    if viewer.actor.is_leader:
        return visible_effects(viewer.visibility, new.pending_effects)
    if viewer.host_has("own_table"):
        # No other page moves this page's pictures, so it gets each effect once, when it is new.
        added = [effect for effect in new.pending_effects if effect.id and effect.id > old.effects_made]
        return visible_effects(viewer.visibility, added)
    return []


def _difference(before: View | None, after: View) -> Update:
    """Returns an update with what differs between two views. The caller fills in the keys that differ by seat."""
    changed = {}
    for key in keys_of(View):
        value = getattr(after, key.attribute)
        if key.name in ("tokens", "zones"):
            continue
        if before is None or key.name in _ALWAYS_SENT or value != getattr(before, key.attribute):
            changed[key.name] = value
    old_zones = {str(zone.id): zone for zone in before.zones} if before else {}
    return Update(
        number=0,
        is_leader=False,
        view=changed,
        tokens=_changed_entries(before.tokens if before else {}, after.tokens),
        zones=_changed_entries(old_zones, {str(zone.id): zone for zone in after.zones}),
        effects=[],
        whole=before is None,
    )


def _changed_entries(before: Mapping[K, V], after: Mapping[K, V]) -> dict[K, V | None]:
    changed: dict[K, V | None] = dict.fromkeys(before.keys() - after.keys())
    for key, entry in after.items():
        old = before.get(key)
        # Most entries are reused, and `is` only spares comparing those field by field.
        if entry is not old and entry != old:
            changed[key] = entry
    return changed
