"""Looks up a message by its key and fills in its placeholders.

A catalogue is a folder of Fluent files, one for each topic. Every catalogue has the same keys and placeholders.
A key is a Fluent message's id, such as `menu-join`, or an id and an attribute, such as `setting-ratio.note`.
A file in the catalogue's folder `vocabularies` replaces terms and messages with one game's words.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import fluent_number

LANGUAGES = ("ja", "en")
DEFAULT_VOCABULARY = "manual"

# Fluent refuses a value of over 2,500 characters, which a list of names or a quoted input can be.
_MAX_VALUE_LENGTH = 2400


def language_for(tag: str) -> str:
    """Returns the language to use for a browser's language tag, such as `ja-JP`."""
    return "ja" if tag.lower().split("-")[0] == "ja" else "en"


def has_message(language: str, key: str) -> bool:
    """Tells whether the catalogue has this key."""
    return _find_pattern(_bundle(language, DEFAULT_VOCABULARY), key) is not None


def translate(
    language: str, key: str, values: Mapping[str, str | float] | None = None, vocabulary: str = DEFAULT_VOCABULARY
) -> str:
    """Returns the message. Raises LookupError if the key or one of its values is missing, which is a bug."""
    arguments = ((name, _shorten(each) if isinstance(each, str) else each) for name, each in (values or {}).items())
    return _format(language, key, tuple(arguments), vocabulary)


# A drag asks for nearly the same sentences many times a second.
@lru_cache(maxsize=1024)
def _format(language: str, key: str, values: tuple[tuple[str, str | float], ...], vocabulary: str) -> str:
    bundle = _bundle(language, vocabulary)
    pattern = _find_pattern(bundle, key)
    if pattern is None:
        raise LookupError(f"The {language} catalogue has no {key}.")
    arguments = {name: _to_fluent(value) for name, value in values}
    text, errors = bundle.format_pattern(pattern, arguments)
    if errors:
        raise LookupError(f"{key} cannot be filled in: {errors[0]}")
    return str(text)


def _to_fluent(value: str | float) -> object:
    if isinstance(value, str):
        return value
    # Without grouping, so that a number can be typed back in as it is shown.
    return fluent_number(value, useGrouping=False, maximumFractionDigits=2)


def _shorten(text: str) -> str:
    if len(text) <= _MAX_VALUE_LENGTH:
        return text
    half = _MAX_VALUE_LENGTH // 2
    return f"{text[:half]}…{text[-half:]}"


@cache
def _bundle(language: str, vocabulary: str) -> FluentBundle:
    # Without isolating, Fluent adds no invisible direction marks, which would end up in chat and dice commands.
    bundle = FluentBundle([language], use_isolating=False)
    catalogue = files(__package__).joinpath(language)
    for file in catalogue.iterdir():
        if file.name.endswith(".ftl"):
            bundle.add_resource(FluentResource(file.read_text("utf-8")))
    words = catalogue.joinpath("vocabularies", f"{vocabulary}.ftl")
    if words.is_file():
        bundle.add_resource(FluentResource(words.read_text("utf-8")), allow_overrides=True)
    return bundle


def _find_pattern(bundle: FluentBundle, key: str) -> Any:
    message_id, _, attribute = key.partition(".")
    if not bundle.has_message(message_id):
        return None
    message = bundle.get_message(message_id)
    return message.attributes.get(attribute) if attribute else message.value
