"""Every command, declared once: its keys, who may send it, its undo policy and its handler.

`base.py` explains a declaration, and `pipeline.py` runs one. The commands `view`, `menu` and `panel` are declared in
`views/questions.py`, because their results are worded for a user.
"""

# Importing a topic registers its commands. The reference in docs/commands.md lists them in this order.
from . import (  # noqa: F401
    ambushes,
    approaches,
    engaging,
    grapples,
    interrupts,
    moves,
    placement,
    previews,
    saves,
    settings,
    shooting,
    tokens,
    turns,
    undo,
    users,
    walls,
    zones,
)
