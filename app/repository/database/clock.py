"""Reading the database's clock in the statement that takes a lock."""

from typing import Any

from sqlalchemy import Insert, Select, Update, func, select

READ_AT = func.clock_timestamp().label("read_at")


def then_clock(locking: Insert | Update) -> Select[*tuple[Any, ...]]:
    """What a statement returns, then the time after its wait. Citus bars a clock from RETURNING."""
    return select(locking.cte("locked"), READ_AT)
