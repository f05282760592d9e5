"""What the sidecar sends. The shim's types are generated from these, and tests hold every reply to them."""

from typing import Any

from marshmallow import Schema, fields

from ..rules.pieces import ROLES, STATES
from .kinds import Flag, Id, Many, Number, Point, Text, Whole, one_of


class Words(Text):
    limit = "message_bytes"


def _all(inner: fields.Field[Any], **kwargs: Any) -> Many:
    return Many(inner, None, **kwargs)


def _nested(schema: Any, **kwargs: Any) -> Many:
    return _all(fields.Nested(schema), **kwargs)


class Spot(Point):
    """A drawn position, which may lie beyond the limit on those that come in."""

    def read(self, value: Any) -> Any:
        x, y = value
        return Number().read(x), Number().read(y)


class Opening(Schema):
    panel = Id(required=True)
    values = fields.Dict(required=True)


class Download(Schema):
    name = Id(required=True)
    text = Words(required=True)


class Entry(Schema):
    """A menu entry, or whatever else can be pressed. It is disabled if it has `why`."""

    label = Words(required=True)
    command = fields.Dict()
    open = fields.Nested(Opening)
    set = fields.Dict()
    target = Id()
    reveal = _all(Id())
    pick = Id()
    download = fields.Nested(Download)
    close = Flag()
    checked = Flag()
    why = Words()
    separator = Flag()
    entries = _nested(lambda: Entry())


class Widget(Entry):
    kind = one_of(
        *("text", "strong", "heading", "note", "warning", "countdown"),
        *("button", "check", "select", "input", "slider", "upload", "row", "grid"),
        required=True,
    )
    label = Words()
    items = _nested(lambda: Widget())
    head = _all(Words())
    value = fields.Raw()
    into = _all(Id())
    least = Number()
    most = Number()
    placeholder = Words()
    hint = Words()
    note = Words()
    primary = Flag()
    short = Flag()
    eager = Flag()
    labelled = Flag()


class Shape(Schema):
    """Something drawn on the table, in cells."""

    kind = one_of("line", "circle", "area", "caption", required=True)
    style = Id(required=True)
    points = _all(Spot())
    outline = Words()
    at = Spot()
    radius = Number()
    label = Words()


class Panel(Schema):
    place = one_of("band", "window", "corner", required=True)
    title = Words(required=True)
    items = _nested(Widget, required=True)
    shapes = _nested(Shape, required=True)
    over = Flag()
    fixed = Flag()
    wide = Flag()
    form = Flag()


class ZoneView(Schema):
    id = Whole(required=True)
    centre = Spot(required=True)
    shape = one_of("circle", "square", required=True)
    radius_m = Number(required=True)
    side_m = Number(required=True)
    members = _all(Id(), required=True)
    bystanders = _all(Id(), required=True)
    forming = Flag(required=True)
    over = Flag(required=True)
    note = Words(required=True)
    occupants = Whole()
    capacity = Whole()


class TokenView(Schema):
    at = Spot(required=True)
    point = Spot(required=True)
    size = Number(required=True)
    suffix = Words(required=True)
    zone = Whole(required=True, allow_none=True)
    heads = Whole(required=True)
    states = _all(one_of(*STATES), required=True)
    out_of_play = Flag(required=True)
    notice = Flag(required=True)
    held_by = Id(required=True, allow_none=True)
    rides = Id(required=True, allow_none=True)
    veiled = Flag(required=True)
    turn = Flag(required=True)
    marks = _all(Words(), required=True)
    stuck = Words(required=True, allow_none=True)


class OfferView(Schema):
    token = Id(required=True)
    standing = one_of("outsider", "member", "bystander", required=True, data_key="as")
    stretches = _all(_all(Number()), required=True)


class WaitView(Schema):
    mover = Id(required=True)
    seconds_left = Number(required=True)
    offers = _nested(OfferView, required=True)


class Reads(Schema):
    """The sheet fields and abilities that the rules read, so that a shim sends no others."""

    names = _all(Words(), required=True, data_key="fields")
    abilities = _all(Words(), required=True)


class View(Schema):
    enabled = Flag(required=True)
    strict = Flag(required=True)
    metres_per_cell = Number(required=True)
    round = Whole(required=True)
    zones = _nested(ZoneView, required=True)
    tokens = fields.Dict(keys=Id(), values=fields.Nested(TokenView), required=True)
    menus = _all(Words(), required=True)
    reads = fields.Nested(Reads, required=True)
    role = one_of(*ROLES, required=True)
    wait = fields.Nested(WaitView, required=True, allow_none=True)
    prompts = _nested(Opening, required=True)


class Effect(Schema):
    type = one_of("place", "chat", required=True)
    id = Whole()
    token = Id()
    at = Spot()
    via = _all(Spot())
    text = Words()
    speaker = Id(allow_none=True, data_key="as")
    name = Words()
    roll = Flag()


class Update(Schema):
    """The keys of the view that changed. In `tokens` and `zones`, only the entries that did; null is gone."""

    number = Whole(required=True)
    whole = Flag()
    chosen = Flag(required=True)
    view = fields.Dict(required=True)
    tokens = fields.Dict(keys=Id(), values=fields.Nested(TokenView, allow_none=True), required=True)
    zones = fields.Dict(keys=Id(), values=fields.Nested(ZoneView, allow_none=True), required=True)
    effects = _nested(Effect, required=True)


class Problem(Schema):
    code = Id(required=True)
    message = Words(required=True)
    field = Words()
    setting = Words()
    limit = Id()


class Reply(Schema):
    ok = Flag(required=True)
    result = fields.Dict()
    effects = _nested(Effect)
    error = fields.Nested(Problem)
