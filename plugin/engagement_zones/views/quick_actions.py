"""The few actions that the fight panel offers for one token. Each keeps its place and its key, enabled or not."""

from dataclasses import replace

from ..commands import permissions
from ..commands.engaging import Join, Leave, SetState
from ..protocol.panels import Entry, Widget
from ..rules.model import Token
from .engaging_entries import engaging_entries
from .movement import notice_entries
from .panels.area import AreaBand
from .panels.planner import planner_entry
from .panels.shooting import LineOfFirePanel
from .turn_entries import acting_token
from .viewer import Viewer
from .widgets import action, button, row, text

_ICONS = ("engage", "move", "shoot", "area", "down")


def is_playable(viewer: Viewer, token: Token) -> bool:
    """Tells whether this user would act for the token. Players may move monsters, but seldom mean to."""
    actor = viewer.actor
    if actor.is_gm or actor.owns_or_shares(token):
        return True
    is_free = not token.npc and (not token.owner or viewer.table.is_controlled_by(token, actor.user))
    return is_free and actor.role == "player" and permissions.may_act_for(viewer.context, token)


def token_to_act_for(viewer: Viewer, selected: Token | None) -> Token | None:
    """Returns the selected token, or with none the one that is acting, or else the user's own."""
    if selected:
        return selected
    return acting_token(viewer) or next(filter(viewer.actor.owns, viewer.visibility.tokens()), None)


def quick_actions(viewer: Viewer, token: Token | None) -> Widget:
    """Returns the token's name and its buttons, which are disabled unless the user plays it."""
    say = viewer.wording.say
    if token is None or not is_playable(viewer, token):
        name = text(say("quick-not_mine", token=token) if token else say("quick-choose"), "note")
        buttons = [_button(viewer, Entry("", why=name.label), icon, icon) for icon in _ICONS]
    else:
        name = replace(text(say("quick-of", token=token), "note"), token=token.id)
        buttons = [
            _zone_button(viewer, token),
            _button(viewer, planner_entry(viewer, token), "move", "move"),
            _button(viewer, LineOfFirePanel(token=token.id).opening_entry(say("fire-title")), "shoot", "shoot"),
            _button(viewer, AreaBand(token=token.id).opening_entry(say("area-title")), "area", "area"),
            _button(viewer, _down_entry(viewer, token), "up" if token.down else "down", "down"),
        ]
    numbered = (replace(each, shortcut=str(number)) for number, each in enumerate(buttons, 1))
    return row(name, *numbered, look="actions")


def _button(viewer: Viewer, entry: Entry, label: str, icon: str) -> Widget:
    """Returns a button with a short label. The entry's own label, which the menu shows, becomes its hint."""
    short = viewer.wording.say(f"quick-{label}")
    return replace(button(entry, hint=entry.label or None), label=short, icon=icon)


def _zone_button(viewer: Viewer, token: Token) -> Widget:
    """Returns the likeliest of engaging, joining, giving notice and leaving."""
    notices = notice_entries(viewer, token) if token.zone else []
    if notices and not notices[0].why:
        has_notice = viewer.table.mount_or_self(token).notice
        return _button(viewer, notices[0], "withdraw" if has_notice else "notice", "notice")
    entry = min(engaging_entries(viewer, token), key=lambda each: (bool(each.why), not isinstance(each.command, Join)))
    if isinstance(entry.command, Leave):
        return _button(viewer, entry, "leave", "notice_ripe")
    return _button(viewer, entry, "join" if isinstance(entry.command, Join) else "engage", "engage")


def _down_entry(viewer: Viewer, token: Token) -> Entry:
    say = viewer.wording.say
    label = say("quick-up" if token.down else "fallen-mark")
    if "down" in viewer.plugin_states:
        return action(viewer, label, SetState(token=token.id, state="down", on=not token.down))
    return Entry(label, mark_up=[token.id]) if token.down else Entry(label, mark_down=[token.id])
