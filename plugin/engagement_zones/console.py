"""Prints messages on the console, in the language of the system."""

import locale
import os

import click

from .i18n.translator import language_for
from .rules.phrases import TranslatableError
from .views.wording import Wording


def say(key: str, **values: object) -> None:
    """Prints the message with this key."""
    click.echo(_wording().say(key, **values))


def click_error(error: TranslatableError) -> click.ClickException:
    """Returns the exception with which Click prints the error and exits."""
    return click.ClickException(_wording().explain(error))


def _wording() -> Wording:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    # The first two letters also cover Windows, whose name for the locale is "Japanese_Japan".
    return Wording.without_room(language_for(name[:2]))
