"""Melee zones for virtual tabletops. No Python name in this package is public: see docs/compatibility.md."""

__version__ = "0.1.0"
