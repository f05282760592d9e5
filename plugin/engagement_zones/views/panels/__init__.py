"""The panels, each declared once. `base.py` explains a declaration."""

# Importing a module registers its panels.
from . import (  # noqa: F401
    area,
    arrival,
    bands,
    hidden_tokens,
    interrupt,
    placement,
    planner,
    roster,
    settings_form,
    setup,
    shooting,
    tracker,
)
