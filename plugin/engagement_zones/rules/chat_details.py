"""The chat lines that `chat_detail` adds: new rounds, zones that merge or end, and tokens that fall (V6)."""

from collections import Counter
from collections.abc import Iterator

from . import consequences
from .outcome import Event
from .phrases import Concatenation, Phrase, phrase
from .table import Table
from .visibility import ChatVisibility, Visibility


def falls(before: Table, after: Table) -> Iterator[Event]:
    """Yields a line for each token that has gone down."""
    for token in after.tokens.values():
        if token.down and not before.tokens.get(token.id, token).down:
            yield phrase("chat-fall", token=token)


def zone_changes(before: Table, unsettled: Table, after: Table) -> Iterator[Event]:
    """Yields one line for the zones that have merged or ended. One may merge in the very command that makes it."""
    if unsettled.zones.keys() <= after.zones.keys():
        return
    merged = consequences.compare(unsettled, after).merged
    ended = consequences.compare(before, after).ended
    sentences = [
        *consequences.describe(consequences.Consequences(merged=merged), ChatVisibility(unsettled), "did"),
        *consequences.describe(consequences.Consequences(ended=ended), ChatVisibility(before), "did"),
    ]
    if sentences:
        yield phrase("chat-sentences", sentences=Concatenation(sentences))


def new_round(before: Table, after: Table) -> Iterator[Event]:
    """Yields the state of the fight if a round has begun: how many of each side still stand, and the zones."""
    if after.turns.round <= before.turns.round:
        return
    visibility = ChatVisibility(after)
    fighters = [token for token in visibility.tokens() if after.takes_part(token)]
    standing = Counter(after.side(token) for token in fighters if not token.down)
    sides = dict.fromkeys([*after.turns.sides, *map(after.side, fighters)])
    counts = tuple(
        phrase("chat-side_count", side=name, count=standing[side])
        for side in sides
        if (name := name_side(visibility, side))
    )
    yield phrase("chat-round", round=after.turns.round, sides=counts, zones=len(visibility.zones()))


def name_side(visibility: Visibility, side: str | None) -> Phrase | None:
    """Returns what a side is called, or None if the reader sees none of its tokens."""
    table = visibility.table
    tokens = [token for token in visibility.tokens() if side and table.side(token) == side and not token.out_of_play]
    if not tokens:
        return None
    if table.settings.sides == "npc":
        return phrase(f"side-{side}")
    return phrase("side-parties", parties=tuple(dict.fromkeys(token.party for token in tokens)))
