"""Turns phrases into sentences for one reader.

A token gets into a sentence only through `Wording.label`, so no sentence names a token that its reader cannot see (V1).
"""

import re
from dataclasses import dataclass

from ..i18n import translator
from ..rules.model import Token, UserId
from ..rules.phrases import Concatenation, Length, Phrase, TranslatableError
from ..rules.presets import PRESET_KINDS
from ..rules.table import Table
from ..rules.visibility import ChatVisibility, Visibility
from .units import Units

_CIRCLED_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_MAX_NAME_LENGTH = 60
# JavaScript counts U+FEFF as a space and a dice bot strips NUL, although Python does neither.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\u200b\ufeff]+")


def one_line(text: str) -> str:
    """Replaces each run of spaces, line breaks and invisible characters with one space."""
    return _BLANKS.sub(" ", text).strip()


@dataclass(frozen=True)
class Wording:
    """A language, and what its reader may know."""

    visibility: Visibility
    language: str
    is_for_gm: bool = False

    @classmethod
    def without_room(cls, language: str) -> "Wording":
        """Returns the wording for messages that are about no table, such as those on the console."""
        return cls(ChatVisibility(Table()), language)

    def say(self, key: str, /, **values: object) -> str:
        """Returns the message with this key. `Phrase` lists the kinds of value."""
        arguments = {name: each if isinstance(each, int | float) else self._word(each) for name, each in values.items()}
        return translator.translate(self.language, key, arguments, self.visibility.table.settings.vocabulary)

    def say_if_present(self, key: str) -> str | None:
        """Returns the message with this key, or None if the catalogue has none."""
        return self.say(key) if translator.has_message(self.language, key) else None

    def phrase(self, phrase: Phrase) -> str:
        """Returns the sentence for a phrase."""
        return self.say(phrase.key, **phrase.values)

    def explain(self, error: TranslatableError) -> str:
        """Returns an error's message."""
        return self.phrase(error.phrase)

    def label(self, token: Token) -> str:
        """Returns the token's name and number, or a placeholder if the reader cannot see it."""
        if not self.visibility.sees(token):
            return self.say("word-hidden_token")
        return self.name(token) + self.suffix(token)

    def name(self, token: Token) -> str:
        """Returns the name of a token that the reader sees, without its number."""
        name = one_line(token.name)
        if len(name) > _MAX_NAME_LENGTH:
            name = name[: _MAX_NAME_LENGTH - 1].rstrip() + "…"
        return name or self.say("word-unnamed_token")

    def with_rider(self, token: Token) -> str:
        """Returns a token's label, or for a mount that of its rider with the mount's in brackets (G6)."""
        riders = self.visibility.visible(self.visibility.table.riders(token))
        if not riders or not self.visibility.sees(token):
            return self.label(token)
        return self.say("word-mounted", riders=riders, mount=token)

    def suffix(self, token: Token) -> str:
        """Returns what follows a token's name to tell it from others of that name."""
        if token.suffix > len(_CIRCLED_NUMBERS):
            return f"({token.suffix})"
        if token.suffix:
            return _CIRCLED_NUMBERS[token.suffix - 1]
        # A hidden token has no number yet, but the GM must still be able to tell which it is.
        if self.is_for_gm and self.visibility.table.is_hidden_namesake(token):
            return f"#{token.id[-3:]}"
        return ""

    def kind(self, name: str) -> str:
        """Returns the name of a kind of move. Those of the presets are stored in Japanese, and are translated."""
        return self.say(f"word-kind.{PRESET_KINDS[name]}") if name in PRESET_KINDS else name

    def user_name(self, user_id: UserId) -> str:
        """Returns a user's name, or the start of their id if they have none."""
        user = self.visibility.table.users.get(user_id)
        return user.name if user and user.name else self.say("word-unnamed_user", user=user_id[:4])

    def length(self, length_m: float, digits: int = 1) -> str:
        """Returns a length in the table's unit, with the unit's name."""
        units = Units(self.visibility.table.settings)
        return self.say("word-length", amount=units.format(length_m, digits), unit=units.name)

    def _word(self, value: object) -> str:
        match value:
            case Token():
                return self.label(value)
            case Length(metres, digits):
                return self.length(metres, digits)
            case Phrase():
                return self.phrase(value)
            case Concatenation(parts):
                return "".join(map(self.phrase, parts)).rstrip()
            case list() | tuple():
                return self.say("word-list_separator").join(map(self._word, value))
        return str(value)
