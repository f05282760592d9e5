"""Giving and withdrawing notice to leave a zone (M8)."""

from .errors import ErrorCode, Refusal
from .model import Notice, Token
from .outcome import Outcome
from .phrases import phrase
from .table import Table


def give(table: Table, token: Token) -> Outcome:
    """Gives notice for every zone that the token, or its mount, is in."""
    token = table.mount_or_self(token)
    zones = table.zones_of(token)
    if not zones:
        raise Refusal(ErrorCode.NOT_INSIDE, token=token)
    if any(map(table.is_over_capacity, zones)):
        raise Refusal(ErrorCode.ZONE_OVER, token=token)
    numbers = frozenset(zone.id for zone in zones)
    if token.notice and token.notice.zones >= numbers:
        return Outcome(table)
    notice = Notice(numbers, table.turns.round, ripe=table.turns.round == 0)
    return Outcome(table.edit(token, notice=notice), (phrase("chat-notice", token=token),))


def withdraw(table: Table, token: Token) -> Outcome:
    """Withdraws the notice of the token, or of its mount, if it has one."""
    token = table.mount_or_self(token)
    if not token.notice:
        return Outcome(table)
    return Outcome(table.edit(token, notice=None), (phrase("chat-notice_withdrawn", token=token),))
