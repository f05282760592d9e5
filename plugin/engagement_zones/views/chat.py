"""Chat lines (V3, L6). Everybody reads them, so they are written as the least informed reader may see them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from ..rules import sight, typed
from ..rules.outcome import Actor, Event
from ..rules.pieces import Token
from ..rules.placement import Readout
from ..rules.refusal import Refusal
from ..rules.undo import Fight
from .viewer import Data, Viewer, one_line

# No dice bot takes a line that starts with this for a command, whatever the names in it.
_MARK = "◆"
_FOR_DICE = str.maketrans(",，、､[［]］", "・・・・【【】】")


class Public(Viewer):
    def sees(self, token: Token) -> bool:
        return not sight.is_secret(self.table, token)


def public(fight: Fight, language: str) -> Public:
    return Public(fight, Actor(None, "spectator"), language)


def line(readers: Public, event: Event, draw: Callable[[Sequence[str]], str] | None = None) -> Data | None:
    """`draw` picks by lot, where the host has no dice bot."""
    figures, tokens = dict(event.figures), _tokens(event)
    if tokens and not readers.seen(tokens):
        return None
    if event.kind == "pick":
        return _pick(readers, tokens[0], tokens[1:], draw)
    if isinstance(interrupters := figures.get("interrupters"), list):
        figures["interrupters"] = _uncounted(readers, interrupters)
    if isinstance(refusal := figures.get("refusal"), Refusal):
        figures["refusal"] = readers.why(refusal)
    if isinstance(readout := figures.get("readout"), Readout):
        figures |= {"distance_m": readout.distance_m, "notes": _notes(readers, readout, figures["situations"])}
    return _notice(readers, readers.say(f"chat.{event.kind}", **figures))


def _tokens(event: Event) -> list[Token]:
    return [each for value in event.figures.values() for each in _listed(value) if isinstance(each, Token)]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _harmless(text: str) -> str:
    """Lily reads a word that starts with a colon or an ampersand, also after "s" or "t", as an edit of a sheet."""
    return re.sub(r"(?<= )([stｓｔ]{0,2}[:：&＆])", "\u2060\\1", one_line(text), flags=re.IGNORECASE)


def _notice(readers: Public, text: str) -> Data:
    return {"type": "chat", "text": _MARK + _harmless(text), "as": None, "name": readers.say("word.product")}


def _uncounted(readers: Public, tokens: list[Token]) -> list[Token]:
    """However many are hidden, they are mentioned once."""
    return readers.seen(tokens) + [token for token in tokens if not readers.sees(token)][:1]


def _notes(readers: Public, readout: Readout, situations: object) -> str:
    has_rows = readers.table.settings.modifiers.by_distance
    notes = [readout.modifier or readers.say("placement.out_of_range")] if has_rows else []
    rows = (row for row in _listed(situations) if isinstance(row, tuple))
    notes += [readers.say("placement.situation", name=name, note=note) for name, note in rows]
    return "".join(readers.say("chat.note", note=note) for note in notes)


def _pick(readers: Public, shooter: Token, tokens: list[Token], draw: Callable[[Sequence[str]], str] | None) -> Data:
    entries = choice_entries(readers, tokens)
    if draw:
        return _notice(readers, readers.say("chat.lot", token=shooter, entries=entries, drawn=draw(entries)))
    text = _harmless(f"choice[{','.join(entries)}]")
    speaker = readers.id_if_seen(shooter.id)
    return {"type": "chat", "text": text, "as": speaker, "name": readers.label(shooter), "roll": True}


def private_lot(viewer: Viewer, pick: Event, draw: Callable[[Sequence[str]], str]) -> str:
    """For whoever asked, where chat may hear of none of the tokens."""
    entries = choice_entries(viewer, _tokens(pick)[1:])
    return viewer.say("chat.lot", token=pick.figures["token"], entries=entries, drawn=draw(entries))


def choice_entries(readers: Viewer, tokens: list[Token]) -> list[str]:
    """Names that a dice bot keeps whole and apart. The hidden go last, in the order of the GM's panel."""
    entries: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for token in sorted(tokens, key=lambda token: not readers.sees(token)):
        name = entry = readers.label(token).translate(_FOR_DICE)
        while typed.fold(entry) in entries:
            counts[name] += 1
            entry = f"{name}-{counts[name] + 1}"
        entries[typed.fold(entry)] = entry
    return list(entries.values())
