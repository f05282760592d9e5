"""The catalogues: one TOML file for each language, with the same keys and placeholders in each."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("ja", "en")


def language_for(tag: str) -> str:
    """The catalogue for a browser's language tag."""
    return "ja" if tag.lower().split("-")[0] == "ja" else "en"


@cache
def catalogue(language: str) -> Mapping[str, str]:
    return dict(_flat(tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text("utf-8"))))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flat(value, f"{prefix}{key}.")
