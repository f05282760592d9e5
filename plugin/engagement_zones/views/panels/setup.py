"""The bands that get a room ready to play: a preset, the sides of new tokens, and each player's own token."""

from dataclasses import replace

from ...commands import permissions
from ...commands.settings import ApplyPreset
from ...commands.tokens import ConfirmSides, SetToken
from ...protocol.panels import Entry, Panel, Widget
from ...protocol.types import TokenIds
from ...rules import side_guesses, turn_order
from ...rules.model import Token
from ...rules.presets import PRESETS, active_preset
from ..viewer import Viewer
from ..widgets import action, button, row, text, toggled, value_entry
from .base import PanelState, band, panel


@panel("presets")
class PresetBand(PanelState):
    """Offers the presets in a room that has just been switched on."""

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say = viewer.wording.say
        games = [name for name in reversed(list(PRESETS)) if name != "manual"]
        choices = [action(viewer, say(f"preset-{name}"), ApplyPreset(name=name)) for name in games]
        buttons = [button(replace(choice, resets_fields=True), primary=True) for choice in choices]
        keep = button(Entry(say("presets-keep")), close=True)
        return band(say("presets-title"), [row(*buttons, keep), text(say("presets-note"), "note")])


def is_untouched(viewer: Viewer) -> bool:
    """Tells whether nothing has been played in the room yet, and no game's rules have been set."""
    table = viewer.table
    has_played = viewer.context.fight.steps_made or table.zones_made or table.turns.round
    return not has_played and active_preset(table.settings) == "manual"


@panel("sides")
class SidesBand(PanelState):
    """Shows the guessed side of each new token, for the GM to correct and confirm (T17)."""

    tokens: TokenIds = ()  # only so that the prompt opens again for another token
    flipped: TokenIds = ()  # the tokens whose guess the GM has corrected

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say, tokens = viewer.wording.say, side_guesses.unconfirmed(viewer.table)
        if not tokens:
            return band("", [])
        guesses = {token.id: side_guesses.guess(viewer.table, token) for token in tokens}
        npc = {token_id: guess.npc != (token_id in self.flipped) for token_id, guess in guesses.items()}
        rows = []
        for is_npc, side in (False, "character"), (True, "npc"):
            buttons = [
                self._button(viewer, each, guesses[each.id], is_npc) for each in tokens if npc[each.id] == is_npc
            ]
            rows.append(row(text(say("sides-row", side=say(f"side-{side}"), count=len(buttons)), "strong"), *buttons))
        confirm = button(action(viewer, say("sides-confirm"), ConfirmSides(npc=npc)), primary=True)
        rows.append(row(confirm, text(say("sides-note"), "note")))
        # Closing it would leave the monsters on the players' side.
        return replace(band(say("sides-title"), rows), stays_open=True)

    def _button(self, viewer: Viewer, token: Token, guess: side_guesses.Guess, is_npc: bool) -> Widget:
        wording = viewer.wording
        label = wording.label(token)
        if guess.owner and not is_npc:
            label = wording.say("sides-owned", token=token, user=wording.user_name(guess.owner))
        reason = wording.say(f"sides-because.{guess.reason}", field=guess.field, user=token.placed_by)
        return button(value_entry(label, flipped=toggled(self.flipped, token.id)), hint=reason)


@panel("claim")
class ClaimBand(PanelState):
    """Asks a player who has no token yet which is theirs."""

    permission = permissions.PLAYERS

    def render(self, viewer: Viewer) -> Panel:
        wording, actor = viewer.wording, viewer.actor
        if any(map(actor.owns_or_shares, viewer.table.tokens.values())):
            return band("", [])
        # Players choose at the same time. A taken character keeps its button, so that no other moves under a pointer.
        buttons = [button(self._entry(viewer, token)) for token in player_characters(viewer)]
        return band(wording.say("claim-title"), [row(*buttons), text(wording.say("claim-note"), "note")])

    def _entry(self, viewer: Viewer, token: Token) -> Entry:
        wording = viewer.wording
        if token.owner:
            return Entry(wording.label(token), why=wording.say("claim-taken", user=wording.user_name(token.owner)))
        return action(viewer, wording.label(token), SetToken(token=token.id, owner=viewer.actor.user))


def player_characters(viewer: Viewer) -> list[Token]:
    """Returns the characters that players claim, where turns go by sides and so each player takes their own."""
    if not turn_order.is_by_sides(viewer.table) or viewer.host_has("owners"):
        return []
    tokens = viewer.visibility.tokens()
    return [each for each in tokens if not (each.npc or each.needs_side or each.out_of_play)]
