"""Instants as callers write them."""

import re
from datetime import UTC, date, datetime, timedelta, tzinfo

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY = 86_400_000_000
"""In microseconds."""

_RFC_3339 = re.compile(
    r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?", re.ASCII
)
# As text, since a URL has no numbers. "2025" and "20250303" are more likely meant as dates.
_SECONDS = re.compile(r"\d{9,}(\.\d+)?", re.ASCII)
_PLUS_LOST_IN_A_URL = re.compile(r"(?<=:\d\d) (?=\d\d:\d\d$)")


def parse_time(value: object) -> datetime:
    """Read RFC 3339, a bare date or Unix seconds as an instant in UTC. No offset means UTC."""
    if isinstance(value, str) and _SECONDS.fullmatch(value):
        value = float(value)
    elif isinstance(value, str):
        value = _PLUS_LOST_IN_A_URL.sub("+", value)
    try:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return EPOCH + timedelta(seconds=value)
        if isinstance(value, str) and _RFC_3339.fullmatch(value.upper()):
            value = datetime.fromisoformat(value.upper())
        if isinstance(value, datetime):
            return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError(
            "is outside the years 1 to 9999 (Unix times are in seconds, not milliseconds)"
        ) from None
    except ValueError as error:
        raise ValueError(f"is not a real time: {error}") from None
    raise ValueError("must be a time such as 2025-03-01T09:30:00Z, a date or Unix seconds")


def canonical_time(instant: datetime) -> str:
    """The one spelling that goes into hashes."""
    return instant.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def day_in(zone: tzinfo, instant: datetime) -> date:
    """In the first and the last year it is UTC's, since another zone's may not exist."""
    return instant.astimezone(zone if 1 < instant.year < 9999 else UTC).date()


def microseconds(instant: datetime) -> int:
    return (instant - EPOCH) // timedelta(microseconds=1)


def days_before(instant: datetime, days: float) -> datetime:
    """No earlier than the first instant that can be written."""
    return instant - min(timedelta(days=days), instant - datetime.min.replace(tzinfo=UTC))
