"""Explains why a token cannot move, and what its user can do about it. The view, the menu and bands share this."""

from ..commands import permissions
from ..commands.engaging import SetNotice
from ..protocol.panels import Entry, Widget
from ..rules import restraint
from ..rules.errors import Refusal
from ..rules.model import Token, ZoneId
from ..rules.outcome import Move
from .table_summary import TokenSummary
from .viewer import Viewer
from .widgets import action, button, row, text


def drag_refusal(viewer: Viewer, summary: TokenSummary) -> str | None:
    """Returns why this user may not drag the token, or None. The host must know that before a drag starts."""
    if not viewer.table.settings.enabled or viewer.actor.is_gm:
        return None
    try:
        permissions.PLAYERS.require(viewer.context)
        permissions.require_may_drop(viewer.context, summary.token.id)
    except Refusal as refusal:
        return viewer.wording.explain(refusal)
    return viewer.wording.phrase(summary.move_refusal) if summary.move_refusal else None


def notice_entries(viewer: Viewer, token: Token) -> list[Entry]:
    """Returns the entry that gives or withdraws notice, where either makes sense."""
    say, walker = viewer.wording.say, viewer.table.mount_or_self(token)
    if walker.notice:
        return [action(viewer, say("menu-withdraw_notice"), SetNotice(token=token.id, on=False))]
    if viewer.table.settings.strict_move and viewer.table.zones_of(walker):
        return [action(viewer, say("menu-notice"), SetNotice(token=token.id, on=True))]
    return []


def ways_to_leave(viewer: Viewer, token: Token) -> list[Widget]:
    """For a member that its zone restrains, returns the heads on each side and the button for notice."""
    walker = viewer.table.mount_or_self(token)
    if walker.zone is None or walker.held_by or token.down or token.immobile:
        return []
    if not permissions.PLAYERS.allows(viewer.context):
        return []
    buttons = [button(entry, primary=not walker.notice) for entry in notice_entries(viewer, token)]
    return [row(head_counts_note(viewer, walker.zone, walker), *buttons)]


def head_counts_note(viewer: Viewer, zone: ZoneId, mover: Token) -> Widget:
    """Returns the heads for and against a mover. Only tokens that the user sees are counted (V1)."""
    table, say = viewer.table, viewer.wording.say
    own, others = restraint.head_counts(table, table.zones[zone], mover, viewer.visibility.sees)
    key = "band-head_counts" if viewer.actor.is_gm else "band-head_counts_visible"
    allies = say("band-allies_staying" if mover.zone == zone else "band-allies")
    return text(say(key, allies=allies, own=own, others=others, ratio=table.settings.ratio), "note")


def move_caption(viewer: Viewer, move: Move) -> str:
    """Returns a move's length, after its kind where the room has several."""
    length = viewer.wording.length(move.path.length_m)
    return f"{viewer.wording.kind(move.kind)} {length}" if len(viewer.table.settings.kinds) > 1 else length
