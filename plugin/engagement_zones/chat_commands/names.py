"""Finds the token that somebody has named in chat (C3)."""

import re
from collections.abc import Callable, Sequence

from ..rules.errors import ErrorCode, Refusal
from ..rules.model import Token
from ..rules.text_parsing import normalize
from ..views.wording import Wording

_MAX_LISTED = 12
# Our own lines put word joiners into some names, and people paste from those lines.
_IGNORED = re.compile(r"[\s\u200b\u2060\ufeff「」\"()]")
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}


def matches(wording: Wording, typed: str) -> list[Token]:
    """Returns the visible tokens that fit the text best: a whole name and number, a whole name, or a beginning."""
    key = _comparable(typed)

    def numbered(token: Token) -> str:
        return _comparable(token.name) + str(token.suffix or "")

    def begins(token: Token) -> bool:
        beginning = key.removesuffix(str(token.suffix)) if token.suffix else key
        return bool(beginning) and _comparable(token.name).startswith(beginning)

    tests: list[Callable[[Token], bool]] = [
        # This tells a token named "Wolf2" from the second token named "Wolf".
        lambda token: wording.label(token) == typed,
        lambda token: key in (numbered(token), _comparable(wording.label(token))),
        lambda token: key == _comparable(token.name),
        begins,
        # The name was sent before the keyboard had converted it.
        lambda token: key.translate(_TO_KATAKANA) in (numbered(token), _comparable(token.name)),
    ]
    tokens = wording.visibility.tokens()
    return next(filter(None, ([token for token in tokens if test(token)] for test in tests)), [])


def find(wording: Wording, typed: str) -> Token:
    """Returns the one token that the text names."""
    found = matches(wording, typed)
    if not found:
        raise Refusal(ErrorCode.UNKNOWN_TOKEN, "name")
    return only(found)


def only(tokens: Sequence[Token]) -> Token:
    """Returns the token if there is just one, or else asks which of them is meant."""
    if len(tokens) > 1:
        raise Refusal(ErrorCode.WHICH_TOKEN, tokens=list(tokens[:_MAX_LISTED]))
    return tokens[0]


def _comparable(text: str) -> str:
    return _IGNORED.sub("", normalize(text))
