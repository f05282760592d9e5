"""Short prompts at the bottom of the screen."""

from collections.abc import Sequence

from ..rules import declaring, holding, managing
from ..rules.pieces import Token
from .menu import notice_actions
from .table_view import why_stuck
from .viewer import Data, Viewer
from .widgets import action, button, check, field, panel, row, select, setter, text


def engage(viewer: Viewer, token: Token, target: Token | None = None) -> Data:
    """D3."""
    enemies, say = viewer.seen(declaring.engageable(viewer.table, token)), viewer.say
    if not enemies or viewer.by.role == "spectator":
        return panel("band", "", [], over=True)
    target = target if target in enemies and target else enemies[0]
    items = [text(say("band.same_point", token=token, target=target))]
    if len(enemies) > 1:
        choices = ((setter(viewer.label(each), target=each.id), each == target) for each in enemies)
        items.append(select(say("band.opponent"), choices))
    items.append(button(action(viewer, say("band.engage"), "declare", token=token.id, target=target.id), primary=True))
    return panel("band", say("word.product"), [row(*items)])


def stuck(viewer: Viewer, token: Token) -> Data:
    if not (why := why_stuck(viewer, token)):
        return panel("band", "", [], over=True)
    return panel("band", viewer.say("word.product"), [text(why), *ways_out(viewer, token) * viewer.may_move(token)])


def ways_out(viewer: Viewer, token: Token) -> list[Data]:
    """For a member that its zone holds: the figures, where they give nothing away, and the button for notice."""
    table = viewer.table
    walker = table.mount_or_self(token)
    if walker.zone is None or viewer.by.role == "spectator" or walker.held_by or token.down or token.immobile:
        return []
    notices = [button(entry, primary=not walker.notice) for entry in notice_actions(viewer, token)]
    return [row(*balance_note(viewer, walker.zone, walker), *notices)]


def balance_note(viewer: Viewer, zone: int, mover: Token) -> list[Data]:
    """A player is given the count of those they can see: anything else would count the hidden (V1)."""
    table = viewer.table
    own, others = holding.balance(table, table.zones[zone], mover, viewer.sees)
    key = "band.balance" if viewer.by.is_gm else "band.balance_seen"
    allies = viewer.say("band.allies_staying" if mover.zone == zone else "band.allies")
    return [text(viewer.say(key, allies=allies, own=own, others=others, ratio=float(table.settings.ratio)), "note")]


def party(viewer: Viewer, token: Token) -> Data:
    command = {"do": "token", "token": token.id}
    name = field(viewer.say("band.party_of", token=token), token.party, ["party"], command, close=True)
    return panel("band", viewer.say("menu.party"), [name])


def reveal(viewer: Viewer, tokens: Sequence[Token]) -> Data:
    label, ids = viewer.say("band.reveal"), [each.id for each in tokens]
    show = action(viewer, label, "roster", tokens=ids, hidden_from=[])
    if "hiding" in viewer.host_has:
        show = {"label": label, "reveal": ids}
    lurking = text(viewer.say("band.lurking", tokens=tokens))
    return panel("band", viewer.say("word.product"), [row(lurking, button(show, primary=True))])


def exposed(viewer: Viewer, strangers: Sequence[str] = ()) -> Data:
    items = [text(viewer.say("band.exposed", users=strangers), "warning")] if strangers else []
    return panel("band", viewer.say("word.product"), items)


def end_fight(viewer: Viewer, clear: bool = True) -> Data:
    say, fallen = viewer.say, managing.fallen_enemies(viewer.table)
    items = [text(say("end.explain"))]
    if fallen:
        items.append(check(setter(say("end.clear_fallen", tokens=fallen), clear=not clear), clear))
    end = action(viewer, say("end.title"), "end_fight", tokens=[token.id for token in fallen] if clear else [])
    return panel("band", say("end.title"), [*items, button(end, primary=True, close=True)])
