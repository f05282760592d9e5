"""Who takes turns and in what order, whose turn it is, and who has acted (R4, R5)."""

from dataclasses import dataclass

from .model import Token, TokenId
from .table import Table
from .visibility import Visibility


@dataclass(frozen=True)
class VisibleTurns:
    """The turns as far as one reader may know them."""

    round: int
    token: TokenId | None
    order: list[TokenId]
    acted: list[TokenId]
    side: str | None


def is_by_sides(table: Table) -> bool:
    """Tells whether whole sides act one after another, and not single tokens."""
    return table.settings.turn_style == "sides"


def full_order(table: Table) -> tuple[TokenId, ...]:
    """Returns the ids of all tokens in turn order. New tokens go last."""
    # A deleted token keeps its place while it has the turn, so that `next_turn` can still name it.
    kept = (each for each in table.turns.order if each in table.tokens or each == table.turns.token)
    return tuple(dict.fromkeys((*kept, *table.tokens)))


def gets_turns(table: Table, token: Token) -> bool:
    """Tells whether the token gets a turn, of its own or with its rider."""
    return table.takes_part(token) and not (token.down and table.settings.ignore_down)


def turn_holders(table: Table, token: Token) -> list[Token]:
    """Returns the tokens in whose turns this one acts: its riders, or else itself."""
    if token.id not in table.carried:
        return [token]
    return table.memo.get("topmost riders", lambda: _topmost_riders(table)).get(token.id) or [token]


def _topmost_riders(table: Table) -> dict[TokenId, list[Token]]:
    """Returns, for each mount, the riders who get turns and have no such rider above them."""
    topmost: dict[TokenId, list[Token]] = {}
    roots = [table.tokens[each] for each in table.carried if not table.tokens[each].link]
    for mount in (token for root in roots for token in reversed(table.with_carried(root))):
        topmost[mount.id] = []
        for rider in (each for each in table.carried.get(mount.id, ()) if each.rides):
            topmost[mount.id] += topmost[rider.id] or ([rider] if gets_turns(table, rider) else [])
    return topmost


def turn_takers(table: Table) -> list[Token]:
    """Returns the tokens that get a turn of their own, in order."""
    tokens = (table.tokens.get(each) for each in full_order(table))
    return [token for token in tokens if token and gets_turns(table, token) and turn_holders(table, token) == [token]]


def waiting(table: Table, side: str | None = None) -> list[Token]:
    """Returns the tokens whose turn in this round has not ended, of one side or of all."""
    takers = (token for token in turn_takers(table) if token.id not in table.turns.acted)
    return [token for token in takers if side is None or table.side(token) == side]


def sharing_turn(table: Table, token_id: TokenId | None) -> list[Token]:
    """Returns the tokens that act in this token's turn: itself, what it rides, and for a mount its riders."""
    token = table.tokens.get(token_id) if token_id else None
    if token is None:
        return []
    mounts = [token]
    while mounts[-1].rides:
        mounts.append(table.tokens[mounts[-1].rides])
    return [*mounts, *table.riders(token)]


def has_turn(table: Table, token: Token) -> bool:
    """Tells whether it is the token's turn, or one that it shares."""
    if not token.link and token.id not in table.carried:
        return token.id == table.turns.token
    return token.id in table.memo.get("sharing", lambda: {each.id for each in sharing_turn(table, table.turns.token)})


def has_acted(table: Table, token: Token) -> bool:
    """Tells whether the token's turn in this round has ended."""
    if token.id not in table.carried:
        return token.id in table.turns.acted
    return all(holder.id in table.turns.acted for holder in turn_holders(table, token))


def side_order(table: Table) -> tuple[str, ...]:
    """Returns the sides in the order in which they act. New sides go last."""
    sides = (table.side(token) for token in turn_takers(table))
    return tuple(dict.fromkeys((*table.turns.sides, *filter(None, sides))))


def acting_side(table: Table) -> str | None:
    """Returns the side whose phase it is, if turns go by sides."""
    return table.turns.side if is_by_sides(table) and table.turns.round else None


def visible_turns(table: Table, visibility: Visibility) -> VisibleTurns:
    """Returns what a reader may know of the turns. `visibility` may be that of another state of the table."""
    seen = visibility.visible(table.tokens.values())
    side = acting_side(table)
    return VisibleTurns(
        round=table.turns.round,
        token=visibility.id_if_visible(table.turns.token),
        order=[token.id for token in visibility.visible(turn_takers(table))],
        acted=[token.id for token in seen if has_acted(table, token)],
        side=side if side and any(table.side(token) == side for token in seen) else None,
    )
