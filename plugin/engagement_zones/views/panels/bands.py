"""The small bands, each of which says one thing or asks one question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from ...commands import permissions
from ...commands.engaging import MarkDown
from ...commands.tokens import SetToken
from ...commands.users import TransferTokens
from ...commands.zones import EndFight
from ...protocol.panels import Entry, Panel, Widget
from ...protocol.types import MaxItems, TokenIds
from ...rules import former_owners, sheets, zone_management
from ...rules.model import Token, TokenId, UserId
from ..movement import drag_refusal, ways_to_leave
from ..table_summary import token_summary
from ..viewer import Viewer
from ..widgets import action, button, checkbox, row, text, text_input, value_entry
from .base import FINISHED, PanelState, band, panel


@panel("fallen")
class FallenBand(PanelState):
    """Offers their owners and the GMs to mark tokens as down whose hit points are at 0."""

    tokens: TokenIds = ()  # only so that the prompt opens again for another token

    permission = permissions.PLAYERS

    def render(self, viewer: Viewer) -> Panel:
        say, actor = viewer.wording.say, viewer.actor
        tokens = [
            token
            for token in without_hit_points(viewer)
            if actor.is_gm or viewer.table.is_controlled_by(token, actor.user)
        ]
        rows = [
            replace(
                row(text(say("fallen-text", token=token)), self._button(viewer, "fallen-mark", [token])), key=token.id
            )
            for token in tokens
        ]
        if len(tokens) > 1:
            rows.append(self._button(viewer, "fallen-mark_all", tokens))
        return band(say("word-product"), rows)

    def _button(self, viewer: Viewer, key: str, tokens: Sequence[Token]) -> Widget:
        label, token_ids = viewer.wording.say(key, count=len(tokens)), tuple(token.id for token in tokens)
        if viewer.host_has("down"):
            return button(Entry(label, mark_down=token_ids), primary=True)
        return button(action(viewer, label, MarkDown(tokens=token_ids)), primary=True)


def without_hit_points(viewer: Viewer) -> list[Token]:
    """Returns the tokens that still stand with no hit points. A player learns that only of the players' own."""
    table = viewer.table
    if not table.settings.hp_fields:
        return []
    standing = (token for token in viewer.visibility.tokens() if not token.down and not token.out_of_play)
    known = (token for token in standing if viewer.actor.is_gm or token.owner or token.co_owners or not token.npc)
    return [token for token in known if sheets.has_no_hit_points(token.sheet, table.settings)]


@panel("stuck")
class DragRefusedBand(PanelState):
    """Says why the user cannot drag a token."""

    token: TokenId

    def render(self, viewer: Viewer) -> Panel:
        token = viewer.context.token(self.token)
        why = drag_refusal(viewer, token_summary(viewer.table, token))
        if not why:
            return FINISHED
        items = [text(why)]
        if permissions.may_walk(viewer.context, token):
            items += ways_to_leave(viewer, token)
        return band(viewer.wording.say("word-product"), items)


@panel("party")
class PartyBand(PanelState):
    """Asks for the name of a token's new party."""

    token: TokenId

    permission = permissions.PLAYERS

    def render(self, viewer: Viewer) -> Panel:
        say, token = viewer.wording.say, viewer.context.token(self.token)
        name = text_input(say("band-party_of", token=token), token.party, ["party"], SetToken(token=token.id))
        return band(say("menu-party"), [replace(name, close=True)])


@panel("former_owners")
class FormerOwnersBand(PanelState):
    """Offers to give an absent owner's tokens to a newcomer of the same name."""

    # Only so that the prompt opens again for another newcomer.
    newcomers: Annotated[tuple[UserId, ...], MaxItems("users")] = ()

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        table, wording, rows = viewer.table, viewer.wording, []
        names = former_owners.owner_names(table)
        for owner, users in former_owners.namesakes(table).items():
            tokens = [token for token in table.tokens.values() if token.owner == owner]
            if not tokens:
                continue
            items = [text(wording.say("band-former_owner", tokens=tokens, name=names[owner]))]
            for number, user in enumerate(users, 1):
                key = "band-give_back_numbered" if len(users) > 1 else "band-give_back"
                label = wording.say(key, user=wording.user_name(user), number=number)
                items.append(button(action(viewer, label, TransferTokens(owners={owner: user})), primary=True))
            rows.append(replace(row(*items), key=owner))
        return band(wording.say("word-product"), rows)


@panel("end_fight")
class EndFightBand(PanelState):
    """Confirms the end of the fight."""

    clear: bool = True  # whether fallen enemies are taken out of play

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say, fallen = viewer.wording.say, zone_management.fallen_enemies(viewer.table)
        items = [text(say("end-explain"))]
        if fallen:
            toggle = value_entry(say("end-clear_fallen", tokens=fallen), clear=not self.clear, checked=self.clear)
            items.append(checkbox(toggle))
        cleared = tuple(token.id for token in fallen) if self.clear else ()
        end = action(viewer, say("end-title"), EndFight(tokens=cleared))
        return band(say("end-title"), [*items, button(end, primary=True, close=True)])
