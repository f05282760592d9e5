"""Upper bounds on input. They are far above real use, and keep a room from becoming slow or large."""

from .errors import ErrorCode, Refusal

LIMITS = {
    "message_bytes": 2_000_000,
    "nesting": 12,
    "list_items": 5_000,
    "tokens": 1_000,
    "targets": 100,
    "area_heads": 1_000,
    "corners": 200,
    "wall_segments": 10_000,
    "sight_points": 20_000,
    "name_length": 500,
    "text_length": 20_000,
    "sheet_fields": 500,
    "table_rows": 200,
    "coordinate": 1_000_000,
    "users": 200,
    "rooms": 100_000,
    "messages_per_second": 300,
}


def over_limit(limit: str, maximum: float | None = None, **values: object) -> Refusal:
    """Returns the refusal that names a limit. `maximum` is given where an option has changed the limit."""
    return Refusal(ErrorCode.OVER_LIMIT, limit, limit=limit, maximum=maximum or LIMITS[limit], **values)


def require_within(limit: str, amount: float, **values: object) -> None:
    """Refuses an amount that is above the limit."""
    if amount > LIMITS[limit]:
        raise over_limit(limit, None, **values)
