"""Conditions that several rules share. Each rule calls them in its own order."""

from collections.abc import Iterable

from .errors import ErrorCode, Refusal
from .model import Token
from .phrases import Length
from .table import Table


def require_in_play(*tokens: Token) -> None:
    """Refuses if any token is out of play."""
    for token in tokens:
        if token.out_of_play:
            raise Refusal(ErrorCode.OUT_OF_PLAY, token=token)


def require_side(table: Table, *tokens: Token) -> None:
    """Refuses if any token has no side."""
    for token in tokens:
        if table.side(token) is None:
            raise Refusal(ErrorCode.NO_SIDE, token=token)


def require_enemies(table: Table, token: Token, target: Token) -> None:
    """Refuses unless both tokens take part and are enemies."""
    require_in_play(token, target)
    require_side(table, token, target)
    if not table.are_enemies(token, target):
        raise Refusal(ErrorCode.NOT_ENEMY, token=token, target=target)


def is_able(tokens: Iterable[Token]) -> bool:
    """Tells whether none of the tokens is down or immobile."""
    return not any(token.down or token.immobile for token in tokens)


def require_able(*tokens: Token) -> None:
    """Refuses if any token is down, or else if any is immobile."""
    for token in tokens:
        if token.down:
            raise Refusal(ErrorCode.DOWN, token=token)
    for token in tokens:
        if token.immobile:
            raise Refusal(ErrorCode.IMMOBILE, token=token)


def require_not_held(table: Table, token: Token) -> None:
    """Refuses if the token is a captive."""
    if token.held_by:
        raise Refusal(ErrorCode.HELD, token=token, holder=table.tokens[token.held_by])


def require_same_point(table: Table, token: Token, target: Token) -> None:
    """Refuses if the two tokens are too far apart to count as being at one point, or a wall is between them."""
    if table.is_in_reach(token, target):
        require_no_wall(table, token, target)
        return
    distance, maximum = Length.told_apart(table.gap_m(token, target), table.settings.same_point_m)
    raise Refusal(
        ErrorCode.TOO_FAR, None if target.zone is None else "member", target=target, distance=distance, maximum=maximum
    )


def require_no_wall(table: Table, token: Token, target: Token) -> None:
    """Refuses if a wall that blocks moves is between the two tokens (W4)."""
    if table.has_wall_between(token, target):
        raise Refusal(ErrorCode.WALL_BETWEEN, token=token, target=target)
