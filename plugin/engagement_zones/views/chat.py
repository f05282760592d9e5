"""Writes chat lines (V3, L6). Everybody reads them, so they name only the tokens that every player may see."""

import re
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..protocol.replies import ChatEffect
from ..rules import area_effects
from ..rules.model import AreaReport, Token, UserId
from ..rules.outcome import Event, Lot
from ..rules.phrases import Phrase
from ..rules.table import Table
from ..rules.text_parsing import normalize
from ..rules.visibility import ChatVisibility
from ..storage.room_state import ChatOptions
from .wording import Wording, one_line

# No dice bot takes a line that starts with this for a command, whatever the names in it.
_PREFIX = "◆"
_LIST_MARK = "・"
# A dice bot's `choice[...]` would split a name at a comma, or end at a bracket.
_DICE_SAFE = str.maketrans(",，、､[［]］", "・・・・【【】】")
# Lily takes a word that starts with a colon or an ampersand, also after "s" or "t", for an edit of a sheet.
_SHEET_EDIT = re.compile(r"(?<= )([stｓｔ]{0,2}[:：&＆])", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def line_for(table: Table, event: Event, options: ChatOptions) -> ChatEffect | None:
    """Returns the line that reports an event, or None if every token in it is hidden."""
    wording = Wording(ChatVisibility(table), options.language)
    if not is_public(table, event):
        return None
    if isinstance(event, AreaReport):
        return _plugin_line(wording, wording.phrase(area_effects.describe(event, wording.visibility)))
    if isinstance(event, Phrase):
        values = {name: _mention(wording, value) for name, value in event.values.items()}
        return _plugin_line(wording, wording.say(event.key, **values))
    if not options.has_dice:
        return _plugin_line(wording, draw_lot(wording, event))
    return ChatEffect(
        text=_escape(f"choice[{','.join(choice_entries(wording, event.candidates))}]"),
        speaker=wording.visibility.id_if_visible(event.shooter.id),
        name=wording.label(event.shooter),
        roll=True,
    )


def answer(table: Table, sentences: Sequence[Phrase], options: ChatOptions, *, to: UserId | None) -> ChatEffect:
    """Returns a message with each sentence on its own line, for one user or with None for everybody."""
    wording = Wording(ChatVisibility(table), options.language)
    first, *others = map(wording.phrase, sentences)
    message = _plugin_line(wording, first)
    text = "\n".join([message.text, *(_LIST_MARK + _escape(each) for each in others)])
    name = table.users[to].name if to and to in table.users else ""
    return replace(message, text=text, to=name or None)


def is_public(table: Table, event: Event) -> bool:
    """Tells whether chat reports the event: it names no token, or at least one that everybody may see."""
    if isinstance(event, AreaReport):
        return any(map(ChatVisibility(table).find, [event.token, *(hit.token for hit in event.hits)]))
    tokens = [event.shooter, *event.candidates] if isinstance(event, Lot) else _tokens_in(event)
    return not tokens or bool(ChatVisibility(table).visible(tokens))


def draw_lot(wording: Wording, lot: Lot) -> str:
    """Chooses a candidate at random, and returns the sentence that says so. This is for when no dice bot can."""
    entries = choice_entries(wording, lot.candidates)
    return wording.say("chat-lot", token=lot.shooter, entries=entries, drawn=secrets.choice(entries))


def choice_entries(wording: Wording, tokens: Sequence[Token]) -> list[str]:
    """Returns a distinct name for each token that a dice bot will not split. Hidden tokens come last."""
    entries: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for token in sorted(tokens, key=lambda token: not wording.visibility.sees(token)):
        name = entry = wording.label(token).translate(_DICE_SAFE)
        while normalize(entry) in entries:
            repeats[name] += 1
            entry = f"{name}-{repeats[name] + 1}"
        entries[normalize(entry)] = entry
    return list(entries.values())


def _tokens_in(phrase: Phrase) -> list[Token]:
    tokens = []
    for value in phrase.values.values():
        items = value if isinstance(value, list) else [value]
        tokens += [item for item in items if isinstance(item, Token)]
    return tokens


def _mention(wording: Wording, value: object) -> object:
    """Names a mount by its rider (G6), and leaves one hidden token in a list, so that their number stays secret."""
    if isinstance(value, Token):
        return wording.with_rider(value)
    if not isinstance(value, list):
        return value
    hidden = [token for token in value if not wording.visibility.sees(token)]
    return [wording.with_rider(token) for token in wording.visibility.visible(value) + hidden[:1]]


def _plugin_line(wording: Wording, text: str) -> ChatEffect:
    # Any other sentence that starts in lower case starts with a name, which stays as it was typed.
    if text.startswith(wording.say("word-hidden_token")):
        text = text[0].upper() + text[1:]
    return ChatEffect(text=_PREFIX + _escape(text), speaker=None, name=wording.say("word-product"))


def _escape(text: str) -> str:
    return _SHEET_EDIT.sub(rf"{_WORD_JOINER}\1", one_line(text))
