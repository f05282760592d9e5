"""What a change of settings or sides does to the fight, once the table has settled (S10)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .model import Token, ZoneId
from .phrases import Phrase, phrase
from .table import Table
from .visibility import Visibility

# A sentence about more tokens than this gives only their number.
_MAX_NAMED_TOKENS = 4

Tense = Literal["would", "did"]


@dataclass(frozen=True)
class Consequences:
    """It is false if nothing has ended, merged or moved."""

    merged: Mapping[ZoneId, ZoneId] = field(default_factory=dict)  # each with the zone that took it in
    ended: Sequence[ZoneId] = ()
    left: Sequence[Token] = ()  # those whose zone goes on without them
    unlinked: Sequence[Token] = ()
    moved: Sequence[Token] = ()

    def __bool__(self) -> bool:
        return any((self.merged, self.ended, self.left, self.unlinked, self.moved))


def compare(before: Table, after: Table) -> Consequences:
    """Returns what has ended, merged or moved between two settled tables."""
    merged, ended = {}, []
    for number in sorted(before.zones.keys() - after.zones.keys()):
        zones_now = {after.tokens[member.id].zone for member in before.members[number] if member.id in after.tokens}
        if survivor := next((zone for zone in zones_now if zone), None):
            merged[number] = survivor
        else:
            ended.append(number)
    pairs = [(before.tokens[token.id], token) for token in after.tokens.values() if token.id in before.tokens]
    return Consequences(
        merged,
        ended,
        left=[new for old, new in pairs if old.zone and not new.zone and old.zone not in ended],
        unlinked=[new for old, new in pairs if old.link and not new.link],
        moved=[new for old, new in pairs if old.at != new.at],
    )


def describe(consequences: Consequences, visibility: Visibility, tense: Tense) -> Iterator[Phrase]:
    """Yields a sentence for each kind of consequence that a reader of the earlier table may know of."""
    seen_zones = {zone.id for zone in visibility.zones()}
    for number, survivor in consequences.merged.items():
        if number in seen_zones:
            yield phrase(f"consequence-merged.{tense}", zone=number, survivor=survivor)
    for number in consequences.ended:
        if number in seen_zones:
            yield phrase(f"consequence-ended.{tense}", zone=number)
    by_kind = {"left": consequences.left, "unlinked": consequences.unlinked, "moved": consequences.moved}
    for kind, tokens in by_kind.items():
        if seen := visibility.visible(tokens):
            yield phrase(f"consequence-{kind}.{tense}", tokens=names_or_count(seen))


def names_or_count(tokens: Sequence[Token]) -> list[Token] | Phrase:
    """Returns the value with which a sentence names these tokens, or counts them if there are many."""
    return list(tokens) if len(tokens) <= _MAX_NAMED_TOKENS else phrase("word-token_count", count=len(tokens))
