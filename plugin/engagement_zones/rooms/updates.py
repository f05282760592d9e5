"""What each seat is sent when its room changes: the difference between two views, and the effects that are its job."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..views import effects, table_view
from ..views.viewer import Data, Viewer
from .record import Record, Seat

_NOTHING: Data = {"tokens": {}, "zones": {}}


class Updates:
    """Keeps the views of the last record, so that each is built once."""

    def __init__(self) -> None:
        self._of: object = None
        self._views: dict[object, Data] = {}

    def between(self, old: Record, new: Record, now: float, whole_for: str | None) -> Iterator[tuple[Seat, Data]]:
        old_views = self._views if self._of is old.fight.table else {}
        new_views: dict[object, Data] = {}
        differences: dict[tuple[int, int], Data] = {}
        seated, chosen = {seat.id: seat for seat in old.seats if seat.id != whole_for}, new.chosen
        for seat in new.seats:
            viewer = new.viewer(seat, now)
            after = _shared(new_views, viewer)
            before = _shared(old_views, old.viewer(seated[seat.id], now)) if seat.id in seated else _NOTHING
            if (pair := (id(before), id(after))) not in differences:
                differences[pair] = _difference(before, after)
            update = {**differences[pair], "number": new.view_number, "chosen": seat is chosen, "effects": []}
            update["view"] = update["view"] | table_view.own_part(viewer)
            if before is _NOTHING:
                update["whole"] = True
            if seat is chosen:
                update["effects"] = effects.seen_by(viewer, new.effects)
            elif "own_table" in seat.has:
                update["effects"] = effects.seen_by(viewer, [e for e in new.effects if e["id"] > old.effects_made])
            yield seat, update
        self._of, self._views = new.fight.table, new_views


def _shared(views: dict[object, Data], viewer: Viewer) -> Data:
    if (audience := table_view.audience(viewer)) not in views:
        views[audience] = table_view.shared_part(viewer)
    return views[audience]


def _difference(before: Data, after: Data) -> Data:
    keyed = {key: _entries(before[key], after[key]) for key in _NOTHING}
    return {**keyed, "view": {k: v for k, v in after.items() if k not in keyed and before.get(k) != v}}


def _entries(before: Mapping[Any, Data], after: Mapping[Any, Data]) -> dict[str, Data | None]:
    changed = (key for key, entry in after.items() if (old := before.get(key)) is not entry and old != entry)
    return {str(key): after.get(key) for key in (*changed, *(before.keys() - after.keys()))}
