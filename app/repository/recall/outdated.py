"""Which statements no longer hold. It is worked out on read, so that it follows the selection."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any
from uuid import UUID

from sqlalchemy import (
    FromClause,
    ScalarSelect,
    Select,
    any_,
    case,
    exists,
    func,
    not_,
    select,
    true,
)

from app.domain.index.statements import OUTDATES, Mark, Marks, Successor
from app.domain.memories.selection import Selection
from app.repository.database.precompiled import Precompiled
from app.repository.database.tables import (
    conflicts,
    in_tenant,
    memories,
    outdatings,
    rulings,
    statements,
)
from app.repository.database.transactions import Transaction
from app.repository.index.statements import MEMORY_IDS
from app.repository.selection import hidden, matching

LATER = statements.alias("successor")
_CURRENT = Selection()


def ruling(on: FromClause) -> ScalarSelect[Any]:
    """A person's word. It is found by overlap, since a rebuild may cut clauses differently."""
    middle = (rulings.c.start + rulings.c.stop) // 2
    query = select(rulings.c.state).where(in_tenant(rulings), rulings.c.memory_id == on.c.memory_id)
    query = query.where(on.c.start <= middle, middle < on.c.stop)
    return query.order_by(rulings.c.start).limit(1).correlate(on).scalar_subquery()


def successors(selection: Selection) -> Select[Any]:
    """Of a row of `statements`, the latest first."""
    sides = (statements.c.seq, LATER.c.seq)
    both_hold = exists().where(
        in_tenant(conflicts),
        conflicts.c.scope_id == LATER.c.scope_id,
        conflicts.c.seq == func.greatest(*sides),
        conflicts.c.rival_seq == func.least(*sides),
        conflicts.c.resolution == "keep_both",
    )
    return (
        select(LATER.c.id)
        .where(in_tenant(outdatings), outdatings.c.earlier == statements.c.id)
        .where(outdatings.c.chance >= OUTDATES, in_tenant(LATER), LATER.c.id == outdatings.c.later)
        .where(in_tenant(memories), memories.c.id == LATER.c.memory_id)
        .where(not_(hidden(selection)), matching(selection), ~both_hold.correlate_except(conflicts))
        .where(ruling(LATER).is_distinct_from("dismissed"))
        .order_by(memories.c.valid_from.desc(), memories.c.seq.desc())
        .correlate(statements)
    )


def _marks(selection: Selection) -> Select[*tuple[Any, ...]]:
    columns = (memories.c.id, memories.c.seq, LATER.c.start, LATER.c.stop)
    later = successors(selection).with_only_columns(*columns).lateral()
    state = func.coalesce(ruling(statements), case((later.c.seq.is_not(None), "outdated")))
    own = select(*statements.c["memory_id", "start", "stop"], state, *later.c)
    own = own.join_from(statements, later, true(), isouter=True)
    return own.where(
        in_tenant(statements), statements.c.memory_id == any_(MEMORY_IDS), state != "current"
    )


_CURRENT_MARKS = Precompiled(_marks(_CURRENT))


def marks(tx: Transaction, memory_ids: Collection[UUID], selection: Selection) -> Marks:
    if not memory_ids:
        return {}
    if selection == _CURRENT:
        rows = tx.fetch(_CURRENT_MARKS, ids=list(memory_ids))
    else:
        rows = list(tx.run(_marks(selection), ids=list(memory_ids)))
    found: dict[UUID, dict[int, Mark]] = defaultdict(dict)
    for memory_id, start, stop, state, *later in rows:
        mark = found[memory_id].setdefault(start, Mark(start, stop, state, []))
        mark.successors.extend([Successor(*later)] if later[0] else [])
    return {id: list(own.values()) for id, own in found.items()}
