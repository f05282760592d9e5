"""The small bands, each of which says one thing or asks one question."""

from dataclasses import replace

from ...commands import permissions
from ...commands.engaging import Declare
from ...commands.tokens import EditRoster, SetToken
from ...commands.zones import EndFight
from ...protocol.panels import Entry, Panel
from ...protocol.types import TokenIds
from ...rules import declaring, zone_management
from ...rules.model import TokenId
from ..movement import drag_refusal, ways_to_leave
from ..table_summary import token_summary
from ..viewer import Viewer
from ..widgets import action, button, checkbox, row, select, text, text_input, value_entry
from .base import FINISHED, PanelState, band, panel


@panel("engage")
class EngageBand(PanelState):
    """Offers to engage an enemy at the point where a token has arrived (D3)."""

    token: TokenId
    target: TokenId | None = None

    permission = permissions.PLAYERS

    def render(self, viewer: Viewer) -> Panel:
        wording, token = viewer.wording, viewer.context.token(self.token)
        enemies = viewer.visibility.visible(declaring.engageable_enemies(viewer.table, token))
        if not enemies:
            return FINISHED
        target = next((enemy for enemy in enemies if enemy.id == self.target), enemies[0])
        items = [text(wording.say("band-same_point", token=token, target=target))]
        if len(enemies) > 1:
            choices = [value_entry(wording.label(enemy), target=enemy.id, checked=enemy == target) for enemy in enemies]
            items.append(select(wording.say("band-opponent"), choices))
        engage = action(viewer, wording.say("band-engage"), Declare(token=token.id, target=target.id))
        return band(wording.say("word-product"), [row(*items, button(engage, primary=True))])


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


@panel("reveal")
class RevealBand(PanelState):
    """Reminds the GM of hidden tokens that fight visible ones, and offers to show them."""

    tokens: TokenIds

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say, tokens = viewer.wording.say, viewer.context.tokens(self.tokens)
        if viewer.host_has("hiding"):
            reveal = Entry(say("band-reveal"), reveal=self.tokens)
        else:
            reveal = action(viewer, say("band-reveal"), EditRoster(tokens=self.tokens, hidden_from=frozenset()))
        reminder = text(say("band-hidden_members", tokens=tokens))
        return band(say("word-product"), [row(reminder, button(reveal, primary=True))])


@panel("exposed")
class VisibleWithoutShimBand(PanelState):
    """Warns the GM that players without the shim can see hidden tokens. It is empty while there are none."""

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say, peers = viewer.wording.say, viewer.peers_without_shim
        items = [text(say("band-visible_without_shim", users=peers), "warning")] if peers else []
        return band(say("word-product"), items)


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
