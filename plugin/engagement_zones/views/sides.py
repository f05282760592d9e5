"""Numbers the sides. A shim gives each number a colour and a shape."""

from collections.abc import Mapping

from ..rules.table import Table


def side_numbers(table: Table) -> Mapping[str, int]:
    """Returns a number for each side. The players' sides come first, and those that are wholly hidden last."""
    if table.settings.sides == "npc":
        return {"character": 0, "npc": 1}
    tokens = sorted(table.tokens.values(), key=lambda token: (bool(token.hidden_from), token.npc))
    sides = dict.fromkeys(filter(None, map(table.side, tokens)))
    return {side: number for number, side in enumerate(sides)}
