"""Converts between the rules' metres and the unit that users see and type."""

from dataclasses import dataclass

from ..rules.limits import LIMITS
from ..rules.settings import Settings


def format_number(number: float, digits: int = 2) -> str:
    """Writes a number with at most `digits` decimals."""
    return f"{number:.{digits}f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Units:
    """The unit of one table."""

    settings: Settings

    @property
    def name(self) -> str:
        return self.settings.unit

    def format(self, length_m: float, digits: int = 2) -> str:
        """Writes a length in the table's unit, without the unit's name."""
        return format_number(length_m / self.settings.metres_per_unit, digits)

    def parse_m(self, text: str) -> float | None:
        """Reads a typed length as metres. Returns None if it is no number, negative or beyond the limit."""
        length_m = self.settings.parse_length_m(text)
        return length_m if length_m is not None and 0 <= length_m <= LIMITS["coordinate"] else None
