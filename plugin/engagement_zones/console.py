"""What the command says to whoever started it, in the language of their system."""

import locale
import os

import click

from .locales import language_for
from .rules.refusal import Refusal
from .rules.undo import Fight
from .views.chat import public


def _language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    # Windows says "Japanese_Japan".
    return language_for(name[:2])


_READER = public(Fight(), _language())


def say(key: str, **figures: object) -> None:
    click.echo(_READER.say(f"console.{key}", **figures))


def failure(refusal: Refusal) -> click.ClickException:
    return click.ClickException(_READER.why(refusal))
