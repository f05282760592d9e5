"""The entries for engaging, joining and leaving, for the menu and the fight panel."""

from collections.abc import Iterator, Sequence

from ..commands.engaging import Declare, Join, Leave
from ..protocol.panels import Entry
from ..rules import checks, declaring
from ..rules.errors import Refusal
from ..rules.model import Token
from ..rules.phrases import Length
from .viewer import Viewer
from .widgets import action

# An enemy up to this far beyond the same point is listed as disabled, with the reason. Further ones are left out.
_NEARBY_CELLS = 2
_MAX_DISABLED_ENEMIES = 3


def nearby_tokens(viewer: Viewer, token: Token) -> list[Token]:
    """Returns the tokens that are in reach of this one, or nearly so."""
    table, settings = viewer.table, viewer.table.settings
    gap_m = settings.same_point_m + _NEARBY_CELLS * settings.metres_per_cell
    return viewer.visibility.visible(declaring.tokens_near(table, token, gap_m))


def engaging_entries(viewer: Viewer, token: Token) -> Iterator[Entry]:
    """Yields the entries for engaging, joining and leaving. There is always at least one."""
    table, say, nearby = viewer.table, viewer.wording.say, nearby_tokens(viewer, token)
    entries = [
        action(viewer, say("menu-declare", target=other), Declare(token=token.id, target=other.id))
        for other in nearby
        if table.are_enemies(token, other) and not (token.zone and other.zone)
    ]
    yield from (entry for entry in entries if not entry.why)
    if token.zone is not None:
        yield action(viewer, say("menu-leave"), Leave(token=token.id))
        return
    yield from [entry for entry in entries if entry.why][:_MAX_DISABLED_ENEMIES]
    if not entries:
        yield Entry(say("menu-declare_nobody"), why=_why_no_enemy(viewer, token, nearby))
    zones = table.zones_of(table.mount_or_self(token))
    for zone in zones:
        label = say("menu-join_which", zone=zone.id) if len(zones) > 1 else say("menu-join")
        yield action(viewer, label, Join(token=token.id, zone=zone.id))


def _why_no_enemy(viewer: Viewer, token: Token, nearby: Sequence[Token]) -> str:
    table = viewer.table
    try:
        checks.require_in_play(token)
        checks.require_side(table, token)
        # Whoever put two tokens on one spot expected them to be enemies.
        if nearby and table.is_in_reach(token, nearby[0]):
            checks.require_enemies(table, token, nearby[0])
    except Refusal as refusal:
        return viewer.wording.explain(refusal)
    return viewer.wording.say("menu-no_enemy_near", maximum=Length(table.settings.same_point_m))
