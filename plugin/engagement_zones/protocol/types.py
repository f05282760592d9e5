"""The types of the keys in messages. Each annotation tells `schemas.py` how to check a value."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

from ..rules import model
from ..rules.geometry import Point
from ..rules.sheets import Sheet
from . import fields

# JSON as it crosses the socket. Everything inside the sidecar works on dataclasses instead.
JsonObject = dict[str, Any]

# What a host provides by itself, so that the sidecar does not. docs/adapters.md explains each.
HostFeature = Literal[
    "dice", "sides", "owners", "hiding", "turns", "scale", "roles", "down", "own_table", "guests", "invitation"
]


class CommandMessage:
    """The base of every command. In JSON, the name of the command comes first, as `do`."""

    do: ClassVar[str]


class Unset(Enum):
    """The default of a key for which leaving it out differs from sending null."""

    UNSET = "unset"


UNSET = Unset.UNSET


@dataclass(frozen=True)
class ReadWith:
    """Names the function that builds a key's field. `typescript` is given where the JSON differs from the result."""

    build: Callable[..., fields.Field]
    typescript: str | None = None


@dataclass(frozen=True)
class MaxItems:
    """Names the limit on a list's length."""

    limit: str


Name = Annotated[str, ReadWith(fields.name)]
Text = Annotated[str, ReadWith(partial(fields.text, "text_length"))]
Identifier = Annotated[str, ReadWith(fields.identifier)]
Secret = Annotated[str, ReadWith(fields.secret)]
Blob = Annotated[str, ReadWith(partial(fields.text, "message_bytes"))]

BoundedNumber = Annotated[float, ReadWith(fields.bounded_number)]
NonNegative = Annotated[float, ReadWith(fields.length)]
Positive = Annotated[float, ReadWith(fields.positive_length)]
PositiveCount = Annotated[int, ReadWith(fields.positive_count)]
RoundNumber = Annotated[int, ReadWith(fields.counter)]

Position = Annotated[Point, ReadWith(fields.position)]
Polyline = Annotated[tuple[Point, ...], ReadWith(fields.polyline, "Point[]")]
Corners = Annotated[tuple[Position, ...], MaxItems("corners")]

TokenIds = Annotated[tuple[model.TokenId, ...], MaxItems("tokens")]
TargetIds = Annotated[tuple[model.TokenId, ...], MaxItems("targets")]
Names = Annotated[tuple[Name, ...], MaxItems("table_rows")]
HiddenFrom = Annotated[model.HiddenFrom, ReadWith(fields.hidden_from)]
UserIds = Annotated[frozenset[model.UserId], ReadWith(fields.users, "string[]")]
SheetFields = Annotated[Sheet, ReadWith(fields.sheet, "Record<string, string | number>")]
