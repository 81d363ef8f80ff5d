"""Counts over one scope."""

from typing import Literal

from sqlalchemy import case, func, select

from app.repository.database.tables import SCOPE, in_scope, in_tenant, memories, scopes
from app.repository.database.transactions import Transaction
from app.repository.selection import ARCHIVED, COUNTED, EXPIRED, NOT_CURRENT, SUPERSEDED

_STATE = case((SUPERSEDED, "superseded"), (ARCHIVED, "archived"), (EXPIRED, "expired"))
_STATES = select(_STATE.label("state")).where(in_scope(memories), NOT_CURRENT).subquery()


def by_state(tx: Transaction, scope_id: int) -> dict[str, int]:
    """How many memories are `superseded`, `archived`, `expired` and, as `memories`, current."""
    grouped = select(_STATES.c.state, func.count()).group_by(_STATES.c.state)
    counts: dict[str, int] = dict(map(tuple, tx.run(grouped, scope=scope_id)))
    stored = select(scopes.c.stored).where(in_tenant(scopes), scopes.c.id == SCOPE)
    current = tx.run(stored, scope=scope_id).scalar_one() - sum(counts.values())
    small_talk = select(func.count()).where(in_scope(memories), memories.c.small_talk, ~NOT_CURRENT)
    return counts | {
        "memories": current,
        "small_talk": tx.run(small_talk, scope=scope_id).scalar_one(),
    }


def most_frequent(
    tx: Transaction, scope_id: int, label: Literal["domain", "concepts"], limit: int
) -> dict[str, int]:
    column = memories.c[label]
    value = func.unnest(column) if label == "concepts" else column
    values = (
        select(value.label("value"))
        .where(in_scope(memories), COUNTED, column.is_not(None))
        .subquery()
    )
    query = select(values.c.value, func.count()).group_by(values.c.value)
    query = query.order_by(func.count().desc(), values.c.value).limit(limit)
    return dict(map(tuple, tx.run(query, scope=scope_id)))


def namespaces(tx: Transaction, scope_id: int) -> list[str]:
    name = memories.c.namespace.collate("C")
    query = select(name).where(in_scope(memories), COUNTED, name.is_not(None)).distinct()
    return list(tx.run(query.order_by(name), scope=scope_id).scalars())
