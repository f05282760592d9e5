"""What each seat is sent when its room changes: the difference between two views, and the effects that are its job."""

from collections.abc import Mapping
from typing import Any

from ..views import effects, table_view
from ..views.viewer import Data, Viewer
from .record import Record, Seat

Delivery = tuple[list[Seat], Data]

_NOTHING: Data = {"tokens": {}, "zones": {}}


class Updates:
    """Keeps the views of the last record, so that each is built once."""

    def __init__(self) -> None:
        self._of: tuple[object, object] = None, None
        self._by_seat: dict[str, Data] = {}

    def between(self, old: Record, new: Record, now: float, whole_for: str | None) -> list[Delivery]:
        """Seats that get the same update share a delivery, so that it is encoded once."""
        before, views, after = self._views_of(old, now), dict[object, Data](), {}
        # The seats, by the two views between which they go and then by what is theirs alone.
        groups: dict[tuple[int, int], tuple[Data, list[Delivery]]] = {}
        for seat in new.seats:
            viewer = new.viewer(seat, now)
            was = _NOTHING if seat.id == whole_for else before.get(seat.id, _NOTHING)
            if (audience := table_view.audience(viewer)) not in views:
                views[audience] = (
                    table_view.shared_part(viewer)
                    if was is _NOTHING
                    else table_view.shared_part_since(viewer, old.viewer(seat, now), was)
                )
            view = after[seat.id] = views[audience]
            if (pair := (id(was), id(view))) not in groups:
                groups[pair] = _difference(was, view), []
            difference, alike = groups[pair]
            update = {
                **difference,
                "view": difference["view"] | table_view.own_part(viewer),
                "number": new.view_number,
                "chosen": seat is new.chosen,
                "effects": _effects(viewer, old, new),
            }
            for seats, other in alike:
                if other == update:
                    seats.append(seat)
                    break
            else:
                alike.append(([seat], update))
        self._of, self._by_seat = (new.fight, new.seats), after
        return [delivery for _, alike in groups.values() for delivery in alike]

    def _views_of(self, record: Record, now: float) -> Mapping[str, Data]:
        if self._of[0] is record.fight and self._of[1] is record.seats:
            return self._by_seat
        viewers = {seat.id: record.viewer(seat, now) for seat in record.seats}
        audiences = {table_view.audience(viewer): viewer for viewer in viewers.values()}
        views = {audience: table_view.shared_part(viewer) for audience, viewer in audiences.items()}
        return {seat: views[table_view.audience(viewer)] for seat, viewer in viewers.items()}


def _effects(viewer: Viewer, old: Record, new: Record) -> list[Data]:
    if viewer.by.reports:
        return effects.seen_by(viewer, new.effects)
    if "own_table" in viewer.host_has:
        return effects.seen_by(viewer, [effect for effect in new.effects if effect["id"] > old.effects_made])
    return []


def _difference(before: Data, after: Data) -> Data:
    keyed = {key: _entries(before[key], after[key]) for key in _NOTHING}
    view = {key: value for key, value in after.items() if key not in keyed and before.get(key, _NOTHING) != value}
    return {**keyed, "view": view, **({"whole": True} if before is _NOTHING else {})}


def _entries(before: Mapping[Any, Data], after: Mapping[Any, Data]) -> dict[str, Data | None]:
    changed = [key for key, entry in after.items() if (old := before.get(key)) is not entry and old != entry]
    return {str(key): after.get(key) for key in (*changed, *(before.keys() - after.keys()))}
