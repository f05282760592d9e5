"""What each panel remembers between two drawings. The shim keeps these values and sends them back."""

from collections.abc import Mapping

from marshmallow import Schema

from .kinds import Figure, Flag, Id, Many, Name, Number, Point, Whole, shape

PANEL_VALUES: Mapping[str, Schema] = {
    "settings": shape(),
    "engage": shape(token=Id(required=True), target=Id()),
    "stuck": shape(token=Id(required=True)),
    "party": shape(token=Id(required=True)),
    "planner": shape(
        token=Id(required=True),
        path=Many(Point(), "corners"),
        pointer=Point(allow_none=True),
        kind=Name(),
        unstoppable=Flag(),
        drag=Flag(),
        free=Flag(),
    ),
    "interrupt": shape(deadline=Number(), chosen=Many(Id()), along_m=Figure(), taker=Whole()),
    "tracker": shape(order=Flag()),
    "line_of_fire": shape(token=Id(required=True)),
    "range": shape(token=Id(), at=Point(allow_none=True), radius=Name()),
    "placement": shape(
        token=Id(required=True),
        opposing=Id(),
        distance=Name(),
        bearing=Name(),
        flipped=Many(Id()),
        situations=Many(Name(), "table_rows"),
    ),
    "desk": shape(chosen=Many(Id())),
    "reveal": shape(tokens=Many(Id(), required=True)),
    "exposed": shape(),
    "end_fight": shape(clear=Flag()),
}
