"""The band after a drop: what a token can do with the enemies in its reach, or the one under it (D3, D9)."""

from collections.abc import Iterator, Sequence

from ...commands import permissions, pipeline
from ...commands.approaches import Approach
from ...commands.base import Change
from ...commands.engaging import Declare, Join
from ...commands.grapples import Grab, Ride
from ...protocol.panels import Entry, Panel, Widget
from ...protocol.types import TokenIds
from ...rules import approaches, declaring
from ...rules.approaches import Action
from ...rules.errors import Refusal
from ...rules.model import MoveStatus, Token, TokenId, ZoneId
from ..viewer import Viewer
from ..widgets import action, button, row, select, text, value_entry
from .base import FINISHED, PanelState, band, panel


@panel("engage")
class ArrivalBand(PanelState):
    """Offers to engage, join, grab or mount, with a step up first if need be, or says why none of that is possible."""

    token: TokenId
    zone: ZoneId | None = None  # the token's zone before the drop
    onto: TokenId | None = None  # the token on whose picture it was dropped
    status: MoveStatus | None = None  # how its move has ended
    companions: TokenIds = ()  # the others of a group drag
    target: TokenId | None = None  # the enemy that is chosen among several

    permission = permissions.PLAYERS

    def render(self, viewer: Viewer) -> Panel:
        table, find = viewer.table, viewer.visibility.find
        dragged = viewer.context.token(self.token)
        # A token that has come into a zone since the drop has nothing left to decide.
        group = [dragged] if dragged.zone in (None, self.zone) else []
        group += [each for each in map(find, self.companions) if each and not each.zone and not each.link]
        if not group:
            return FINISHED
        token = next((each for each in group if _enemies_in_reach(viewer, each)), group[0])
        companions = [each for each in group if each.id != token.id and not table.are_enemies(each, token)]
        enemies, onto = _enemies_in_reach(viewer, token), find(self.onto)
        items = [self._engage_row(viewer, token, enemies, companions)] if enemies else []
        if onto and onto not in enemies and onto not in table.group(token):
            items += _onto_rows(viewer, token, onto, companions, self.status if token is dragged else None)
        return band(viewer.wording.say("word-product"), items) if items else FINISHED

    def _engage_row(
        self, viewer: Viewer, token: Token, enemies: Sequence[Token], companions: Sequence[Token]
    ) -> Widget:
        wording = viewer.wording
        target = next((enemy for enemy in enemies if enemy.id == (self.target or self.onto)), enemies[0])
        items = [text(wording.say("band-same_point", token=wording.with_rider(token), target=target))]
        if len(enemies) > 1:
            choices = [value_entry(wording.label(enemy), target=enemy.id, checked=enemy == target) for enemy in enemies]
            items.append(select(wording.say("band-opponent"), choices))
        entries = [_entry(viewer, token, target, "declare")]
        if companions:
            entries[:0] = _group_entries(viewer, token, target, "declare", companions)
        else:
            entries += _group_entries(viewer, token, target, "declare", _allies_beside(viewer, token, target))
        if target.id == self.onto:
            entries.append(_entry(viewer, token, target, "grab"))
        return row(*items, *_buttons([entries[0], *(entry for entry in entries[1:] if not entry.why)]))


def _enemies_in_reach(viewer: Viewer, token: Token) -> list[Token]:
    return viewer.visibility.visible(declaring.engageable_enemies(viewer.table, token))


def _allies_beside(viewer: Viewer, token: Token, target: Token) -> list[Token]:
    """Returns the user's other tokens that have come up to the target one by one, as in a host with no group drag."""
    table, actor = viewer.table, viewer.actor
    own = {each.id for each in table.group(token)}
    return [
        each
        for each in viewer.visibility.visible(declaring.tokens_near(table, target, table.settings.same_point_m))
        if each.id not in own and not each.zone and not each.link and table.side(each) == table.side(token)
        if actor.is_gm or table.is_controlled_by(each, actor.user)
    ]


def _onto_rows(
    viewer: Viewer, token: Token, onto: Token, companions: Sequence[Token], status: MoveStatus | None
) -> Iterator[Widget]:
    actions = _actions_for(viewer, token, onto)
    entries = [_entry(viewer, token, onto, each, status) for each in actions]
    if actions[0] in ("declare", "join") and not entries[0].why:
        entries[:0] = _group_entries(viewer, token, onto, actions[0], companions)
    enabled = [entry for entry in entries if not entry.why]
    yield row(text(viewer.wording.say("band-onto", token=token, target=onto)), *_buttons(enabled))
    if entries[0].why:
        yield text(entries[0].why, "warning")


def _actions_for(viewer: Viewer, token: Token, onto: Token) -> list[Action]:
    """Returns what the user may mean, with the likeliest first."""
    table = viewer.table
    is_ally = table.side(token) is not None and table.side(token) == table.side(onto)
    linking: Action = "ride" if is_ally else "grab"
    if onto.zone is None:
        return [linking] if is_ally else ["declare", linking]
    if token.zone == onto.zone:
        return [linking]
    is_inside = table.zones[onto.zone] in table.zones_of(table.mount_or_self(token))
    return ["join" if is_ally or is_inside else "declare", linking]


def _entry(viewer: Viewer, token: Token, target: Token, kind: Action, status: MoveStatus | None = None) -> Entry:
    say = viewer.wording.say
    try:
        needs_step = approaches.needs_step(viewer.table, token, target, kind)
        # A further step would add to a move that the rules have just ended.
        if needs_step and status in ("short", "blocked"):
            raise approaches.shortfall(viewer.table, token, target, kind, status)
    except Refusal as refusal:
        return Entry(say(f"band-{kind}"), why=viewer.wording.explain(refusal))
    if needs_step:
        return action(
            viewer,
            say("band-step_up", action=say(f"band-{kind}")),
            Approach(token=token.id, target=target.id, action=kind),
        )
    commands: dict[Action, Change] = {
        "declare": Declare(token=token.id, target=target.id),
        "join": Join(token=token.id, zone=target.zone),
        "grab": Grab(token=token.id, target=target.id),
        "ride": Ride(token=token.id, mount=target.id),
    }
    return action(viewer, say(f"band-{kind}"), commands[kind])


def _group_entries(viewer: Viewer, token: Token, target: Token, kind: Action, others: Sequence[Token]) -> list[Entry]:
    """Returns the entry that engages as many of them as can, unless there are no others."""
    if not others:
        return []
    say, total = viewer.wording.say, len(others) + 1
    together = Approach(token=token.id, target=target.id, action=kind, companions=tuple(each.id for each in others))
    count = total - _count_left_out(viewer, together)
    key = "band-together" if count == total else "band-together.some"
    return [action(viewer, say(key, count=count, total=total, action=say(f"band-{kind}")), together)]


def _count_left_out(viewer: Viewer, together: Approach) -> int:
    """Counts the companions that would stay outside. That is unknown if the first token has to step up."""
    table, tokens = viewer.table, viewer.table.tokens
    try:
        if approaches.needs_step(table, tokens[together.token], tokens[together.target], together.action):
            return 0
        after = pipeline.dry_run(viewer.context, together).table
    except Refusal:
        return 0
    return sum(after.tokens[each].zone is None for each in together.companions)


def _buttons(entries: Sequence[Entry]) -> list[Widget]:
    return [button(entry, primary=number == 0, close=not _is_for_group(entry)) for number, entry in enumerate(entries)]


def _is_for_group(entry: Entry) -> bool:
    """After that button the band stays, for those of the group that could not engage."""
    return isinstance(entry.command, Approach) and bool(entry.command.companions)
