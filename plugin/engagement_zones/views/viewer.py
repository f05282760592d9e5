"""One user's eyes and language. Tokens reach a sentence only through `Viewer.label`, so none leaks (V1)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..locales import catalogue
from ..rules import sight, typed
from ..rules.outcome import Actor
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from ..rules.table import Table
from ..rules.undo import Fight

Data = dict[str, Any]

_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_LONGEST_NAME = 60
# JavaScript takes U+FEFF for a space and a dice bot strips NUL, although Python does neither.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\u200b\ufeff]+")


def one_line(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def figure(number: float, digits: int = 2) -> str:
    return f"{number:.{digits}f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Viewer:
    fight: Fight
    by: Actor
    language: str
    host_has: frozenset[str] = frozenset()  # what needs no stand-in of ours
    movable: frozenset[str] | None = None  # the tokens that the host lets this user move, if it has a say

    @property
    def table(self) -> Table:
        return self.fight.table

    def sees(self, token: Token) -> bool:
        return sight.sees(self.by, token)

    def may_move(self, token: Token) -> bool:
        return self.movable is None or token.id in self.movable

    def seen(self, tokens: Iterable[Token]) -> list[Token]:
        return [token for token in tokens if self.sees(token)]

    def find(self, token_id: str | None) -> Token | None:
        token = self.table.tokens.get(token_id) if token_id else None
        return token if token and self.sees(token) else None

    def id_if_seen(self, token_id: str | None) -> str | None:
        return token_id if self.find(token_id) else None

    def suffix(self, token: Token) -> str:
        if token.suffix:
            return _CIRCLED[token.suffix - 1] if token.suffix <= len(_CIRCLED) else f"({token.suffix})"
        # A hidden token has no number yet, but the GM must still tell it from its namesakes.
        if token.hidden_from and self.by.is_gm and len(self.table.named.get(typed.fold(token.name), ())) > 1:
            return f"#{token.id[-3:]}"
        return ""

    def label(self, token: Token) -> str:
        if not self.sees(token):
            return self.say("word.hidden_token")
        name = one_line(token.name)[:_LONGEST_NAME].rstrip()
        return (name or self.say("word.unnamed_token")) + self.suffix(token)

    def user_name(self, user: str) -> str:
        known = self.table.users.get(user)
        return (known and known.name) or self.say("word.unnamed_user", user=user[:4])

    def say(self, key: str, /, **figures: object) -> str:
        text = catalogue(self.language)[key]
        worded = {
            name: self.length(value) if name.endswith("_m") and isinstance(value, int | float) else self._worded(value)
            for name, value in figures.items()
        }
        return text.format_map(worded) if figures else text

    @property
    def unit(self) -> str:
        return "ft" if self.table.settings.cell_unit == "ft" else "m"

    def in_unit(self, length_m: float, digits: int = 2) -> str:
        return figure(length_m / self.table.settings.metres_per_unit, digits)

    def length(self, length_m: float, digits: int = 2) -> str:
        """The rules count in metres, and users in the table's unit."""
        return self.say("word.length", amount=self.in_unit(length_m, digits), unit=self.unit)

    def typed_length_m(self, text: str) -> float | None:
        amount = typed.number(text, self.unit)
        return typed.number(text, "m") if amount is None else amount * self.table.settings.metres_per_unit

    def _worded(self, value: object) -> str:
        if isinstance(value, Token):
            return self.label(value)
        if isinstance(value, list | tuple):
            return self.say("word.list_separator").join(map(self._worded, value))
        return figure(value) if isinstance(value, float) else str(value)

    def why(self, refusal: Refusal) -> str:
        figures = dict(refusal.figures)
        if refusal.code == "too_far":
            # Enough digits that "1 m is more than 1 m" is never said.
            distance_m, most_m = float(str(figures["distance_m"])), float(str(figures["most_m"]))
            figures["distance_m"] = self.length(distance_m, 2 if distance_m - most_m > 0.005 else 6)
        text = f"refusal.{refusal.code}.{refusal.reason}"
        if refusal.code != "bad_setting":
            return self.say(text, **figures)
        words, key = catalogue(self.language), figures["setting"]
        figures |= {"label": words.get(f"setting.{key}.label", key), "form": words.get(f"setting.{key}.form", "")}
        where = "refusal.bad_setting.in_row" if "row" in figures else "refusal.bad_setting.in_setting"
        return self.say(where, **figures, cause=self.say(text, **figures))

    def error(self, refusal: Refusal) -> Data:
        named: Data = {key: refusal.figures[key] for key in ("field", "setting", "limit") if key in refusal.figures}
        return {"code": refusal.code, "message": self.why(refusal), **named}
