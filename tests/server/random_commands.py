"""A small, crowded table, and random commands that often succeed on it."""

from tests.support.client import token

SETTINGS = {"strict_move": True, "interrupts": True, "interrupt_seconds": 600, "same_point_m": 4}
TOKENS = [token(name, n, n % 3, npc=name in "xyz") for n, name in enumerate("axbycz")]


def random_command(rng):
    """Returns a random command about `TOKENS`. Repeated entries make a command more likely."""
    one, other = (each["token"] for each in rng.sample(TOKENS, 2))
    spot, on = [rng.randint(0, 8), rng.randint(0, 8)], rng.random() < 0.3
    return rng.choice(
        [
            *[{"do": "declare", "token": one, "target": other}] * 3,
            *[{"do": "move", "token": one, "path": [spot]}] * 2,
            {"do": "drop", "token": one, "at": spot, "free": True},
            {"do": "leave", "token": one},
            {"do": "grab", "token": one, "target": other},
            {"do": "release", "token": one},
            {"do": "notice", "token": one, "on": True},
            {"do": "state", "token": one, "state": rng.choice(["down", "invisible"]), "on": on},
            {"do": "answer", "tokens": [one], "along_m": 0.5},
            {"do": "turn", "round": rng.randint(0, 3), "token": one},
            {"do": "decide"},
            {"do": "undo"},
            {"do": "redo"},
        ]
    )
