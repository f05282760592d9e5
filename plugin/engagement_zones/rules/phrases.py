"""Messages that are not translated yet. The rules name a message and its values, and the views word it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

_MAX_QUOTED_LENGTH = 50


@dataclass(frozen=True, slots=True)
class Phrase:
    """A key in the catalogues, with values for its placeholders.

    A value may be text, a number, a token, a `Length`, another phrase, or a list of these.
    """

    key: str
    values: Mapping[str, object] = field(default_factory=dict)


def phrase(key: str, /, **values: object) -> Phrase:
    """Builds a `Phrase`, such as `phrase("chat-join", token=token)`."""
    return Phrase(key, values)


def quote(value: object) -> str:
    """Returns the beginning of a wrong input, to show in a message. Any but text is written as JSON, as it was sent."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return text[:_MAX_QUOTED_LENGTH]


@dataclass(frozen=True, slots=True)
class Length:
    """A length, which is shown in the table's unit with at most `digits` decimals."""

    metres: float
    digits: int = 1

    @staticmethod
    def told_apart(length_m: float, maximum_m: float) -> tuple["Length", "Length"]:
        """Returns both with enough decimals that a near miss does not read "1 m away. Come within 1 m"."""
        digits = next((digits for digits in (1, 2) if length_m - maximum_m > 10**-digits / 2), 6)
        return Length(length_m, digits), Length(maximum_m, digits)


@dataclass(frozen=True, slots=True)
class Concatenation:
    """Phrases that are shown with nothing between them. A plain list is shown with commas."""

    parts: Sequence[Phrase]


class TranslatableError(Exception):
    """An error whose message is shown to a person, in their language."""

    def __init__(self, key: str, /, **values: object) -> None:
        # The values may quote a user's text, so they stay out of `repr` and therefore out of the log.
        super().__init__(key)
        self.phrase = Phrase(key, values)
