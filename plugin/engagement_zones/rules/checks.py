"""Conditions that several rules share. Each rule calls them in its own order."""

from collections.abc import Iterable

from .pieces import Token
from .refusal import Refusal
from .table import Table


def require_in_play(*tokens: Token) -> None:
    for token in tokens:
        if token.out_of_play:
            raise Refusal("out_of_play", token=token)


def require_side(table: Table, *tokens: Token) -> None:
    for token in tokens:
        if table.side(token) is None:
            raise Refusal("no_side", token=token)


def require_enemies(table: Table, token: Token, target: Token) -> None:
    require_in_play(token, target)
    require_side(table, token, target)
    if not table.are_enemies(token, target):
        raise Refusal("not_enemy", token=token, target=target)


def is_able(tokens: Iterable[Token]) -> bool:
    return not any(token.down or token.immobile for token in tokens)


def require_able(*tokens: Token) -> None:
    for state in ("down", "immobile"):
        for token in tokens:
            if state in token.states:
                raise Refusal(state, token=token)


def require_not_held(table: Table, token: Token) -> None:
    if token.held_by:
        raise Refusal("held", token=token, holder=table.tokens[token.held_by])


def require_same_point(table: Table, token: Token, target: Token) -> None:
    if not table.is_same_point(table.point(token), table.point(target)):
        raise Refusal(
            "too_far",
            "plain" if target.zone is None else "member",
            token=token,
            target=target,
            distance_m=table.apart_m(token, target),
            most_m=table.settings.same_point_m,
        )
