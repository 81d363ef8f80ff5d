"""Erasing memories that are past a retention period."""

from datetime import datetime

from app.domain.memories.filters import Condition, Group
from app.domain.tenancy.scope import Scope
from app.domain.times import days_before
from app.repository.database.transactions import Transaction
from app.repository.ledger import erasure
from app.repository.ledger.erasure import Version
from app.services.ledger import eraser


def overdue(
    tx: Transaction, scope: Scope, now: datetime, limit: int | None = eraser.BATCH
) -> list[Version]:
    """The first that are too old, with all that goes with them."""

    def of_type(type: str, days: float) -> Group:
        too_old = Condition("created_at", (), "lt", days_before(now, days))
        return Group("and", (Condition("type", (), "eq", type), too_old))

    if not (rules := scope.policy.retention_days):
        return []
    too_old = Group("or", tuple(of_type(*rule) for rule in rules.items()))
    start = erasure.matching(tx, scope.id, too_old, limit)
    return eraser.reach(tx, scope, start, by_age=True)
