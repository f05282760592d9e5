"""Bounds far above real use, so that no input can make a room slow or large."""

from .refusal import Refusal

LIMITS = {
    "message_bytes": 2_000_000,
    "nesting": 12,
    "tokens": 1_000,
    "targets": 100,
    "corners": 200,
    "name_length": 500,
    "text_length": 20_000,
    "sheet_fields": 500,
    "table_rows": 200,
    "coordinate": 1_000_000,
    "users": 200,
    "rooms": 100_000,
    "messages_per_second": 300,
}


def exceeded(limit: str, most: float | None = None, **figures: object) -> Refusal:
    return Refusal("over_limit", limit, limit=limit, most=most or LIMITS[limit], **figures)


def require_within(limit: str, amount: float, **figures: object) -> None:
    if amount > LIMITS[limit]:
        raise exceeded(limit, None, **figures)
