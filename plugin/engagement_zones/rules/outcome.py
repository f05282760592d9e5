"""Who asks, and what a rule gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .geometry import Path, Point
from .pieces import Token
from .table import Table


@dataclass(frozen=True, slots=True)
class Actor:
    user: str | None  # None: somebody at the table whom the sidecar does not know
    role: str
    now: float = 0
    reports: bool = False  # speaks for the host

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


@dataclass(frozen=True, slots=True)
class Event:
    """Something that chat hears of (V3)."""

    kind: str
    figures: Mapping[str, object]


def event(kind: str, /, **figures: object) -> Event:
    return Event(kind, figures)


@dataclass(frozen=True, slots=True)
class Move:
    token: str
    kind: str
    status: str
    path: Path  # as far as it was walked
    zone: int | None = None  # the one that stopped or blocked it


@dataclass(frozen=True, slots=True)
class Outcome:
    table: Table
    events: tuple[Event, ...] = ()
    move: Move | None = None
    arrived: Token | None = None  # is offered the enemies at its new point (D3)
    shown: Mapping[str, Point] = field(default_factory=dict)  # where the host has put pictures by itself
    is_step: bool = False  # can be undone, although the command is a fact (V5)
