"""The tags that are shown on a token: its states, its last move and its turn. A tag's key also names its icon."""

from collections.abc import Sequence

from ..rules.model import STATES, State, Token
from .table_summary import TokenSummary
from .viewer import Viewer


def token_tags(viewer: Viewer, summary: TokenSummary) -> dict[str, str]:
    """Returns the text of each tag that this user is shown, by its key."""
    token = summary.token
    keys = public_tags(token, viewer.plugin_states)
    # A host's fog hides most tokens from somebody, and its GM sees the fog itself.
    is_hidden = token.hidden_from == "all" if viewer.host_has("hiding") else bool(token.hidden_from)
    if is_hidden and viewer.actor.is_gm:
        keys.append("hidden")
    return {key: viewer.wording.say(f"tag-{key}") for key in keys} | round_tags(viewer, summary)


def public_tags(token: Token, states: Sequence[State] = STATES) -> list[str]:
    """Returns the keys of the tags that everybody who sees the token is shown, apart from `round_tags`."""
    tags: list[str] = [state for state in states if state in token.states]
    if token.out_of_play:
        tags.append("out_of_play")
    if token.link:
        tags.append(token.link.kind)
    if token.notice:
        tags.append("notice_ripe" if token.notice.ripe else "notice")
    return tags


def round_tags(viewer: Viewer, summary: TokenSummary) -> dict[str, str]:
    """Returns the tags for the last move and the turn. Those of a mount are shown once, on its rider."""
    tags: dict[str, str] = {}
    if viewer.visibility.visible(summary.riders):
        return tags
    if summary.moved_as and len(viewer.table.settings.kinds) > 1 and not summary.token.down:
        tags["moved"] = viewer.wording.kind(summary.moved_as)
    if not viewer.follows_host_turns and (summary.has_turn or (summary.has_acted and not summary.token.down)):
        key = "turn" if summary.has_turn else "acted"
        tags[key] = viewer.wording.say(f"tag-{key}")
    return tags
