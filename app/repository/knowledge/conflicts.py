"""The topics that memories make claims on, and the conflicts between claims."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    and_,
    any_,
    bindparam,
    delete,
    exists,
    func,
    select,
    union,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY, insert

from app.domain.knowledge.conflicts.resolution import Resolution
from app.domain.paging import Paging
from app.repository.database.tables import (
    SCOPE,
    SEQS,
    TENANT,
    conflicts,
    in_scope,
    in_tenant,
    memories,
    topics,
)
from app.repository.database.transactions import Precompiled, Transaction
from app.repository.memories.memories import seqs_of
from app.repository.selection import NOT_CURRENT

RIVALS_PER_TOPIC = 20

_CLAIMS = (
    func.unnest(SEQS, bindparam("hashes", type_=ARRAY(BigInteger)))
    .table_valued("seq", "topic")
    .render_derived()
)
_ADD_TOPICS = (
    insert(topics)
    .from_select(["tenant_id", "scope_id", "seq", "topic"], select(TENANT, SCOPE, *_CLAIMS.c))
    .on_conflict_do_nothing()
)
_EARLIER = (
    select(topics.c.seq)
    .where(in_scope(topics), topics.c.topic == _CLAIMS.c.topic, topics.c.seq < _CLAIMS.c.seq)
    .order_by(topics.c.seq.desc())
    .limit(RIVALS_PER_TOPIC)
    .correlate(_CLAIMS)
    .scalar_subquery()
)
_RIVALS = select(_CLAIMS.c.seq, func.array(_EARLIER))


def _is_current(seq: ColumnElement[int]) -> ColumnElement[bool]:
    same_scope = and_(in_tenant(memories), memories.c.scope_id == conflicts.c.scope_id)
    return exists().where(same_scope, memories.c.seq == seq, ~NOT_CURRENT)


_OPEN = and_(
    conflicts.c.resolution.is_(None),
    _is_current(conflicts.c.seq),
    _is_current(conflicts.c.rival_seq),
)
_PAIRS = select(conflicts.c.seq, conflicts.c.rival_seq).where(in_scope(conflicts), _OPEN)
_OPEN_PAIRS = Precompiled(
    union(*(_PAIRS.where(side == any_(SEQS)) for side in conflicts.c["seq", "rival_seq"])),
    named=False,
)


@dataclass(frozen=True)
class StoredConflict:
    id: UUID
    number: int
    scope_id: int
    seq: int
    rival_seq: int
    kind: str
    created_at: datetime
    resolution: Resolution | None


_STORED = select(*conflicts.c[tuple(StoredConflict.__annotations__)]).where(in_tenant(conflicts))


def file_claims(
    tx: Transaction, scope_id: int, claims: Collection[tuple[int, int]]
) -> list[tuple[int, list[int]]]:
    """Record each `seq` under a topic's hash. Returns each with the earlier ones on that topic."""
    seqs, hashes = map(list, zip(*claims, strict=True))
    tx.run(_ADD_TOPICS, scope=scope_id, seqs=seqs, hashes=hashes)
    return list(map(tuple, tx.run(_RIVALS, scope=scope_id, seqs=seqs, hashes=hashes)))


def withdraw_claims(tx: Transaction, scope_id: int, seqs: list[int]) -> None:
    if seqs:
        withdrawing = delete(topics).where(in_scope(topics), topics.c.seq == any_(SEQS))
        tx.run(withdrawing, scope=scope_id, seqs=seqs)


def add(tx: Transaction, scope_id: int, found: Sequence[tuple[int, int, str]]) -> None:
    """Each is a `seq`, the earlier one that it conflicts with, and how."""
    rows = [{"scope_id": scope_id, "seq": a, "rival_seq": b, "kind": kind} for a, b, kind in found]
    tx.run_many(insert(conflicts).values(tenant_id=TENANT).on_conflict_do_nothing(), rows)


def open_pairs(tx: Transaction, scope_id: int, seqs: list[int]) -> list[tuple[int, int]]:
    return tx.fetch(_OPEN_PAIRS, scope=scope_id, seqs=seqs)


def open_newest_first(
    tx: Transaction, scope_id: int, paging: Paging, memory_id: UUID | None
) -> list[StoredConflict]:
    query = _STORED.where(in_scope(conflicts), conflicts.c.number < paging.before, _OPEN)
    if memory_id:
        seqs = list(seqs_of(tx, scope_id, [memory_id]).values())
        query = query.where(conflicts.c.seq.in_(seqs) | conflicts.c.rival_seq.in_(seqs))
    rows = tx.run(query.order_by(conflicts.c.number.desc()).limit(paging.fetch), scope=scope_id)
    return [StoredConflict(*row) for row in rows]


def get(tx: Transaction, id: UUID) -> StoredConflict | None:
    row = tx.run(_STORED.where(conflicts.c.id == id)).first()
    return StoredConflict(*row) if row else None


def resolve(tx: Transaction, id: UUID, resolution: Resolution) -> None:
    this = update(conflicts).where(in_tenant(conflicts), conflicts.c.id == id)
    tx.run(this.values(resolution=resolution))


def in_open_conflict(tx: Transaction, scope_id: int) -> set[int]:
    return {seq for pair in tx.run(_PAIRS, scope=scope_id) for seq in pair}
