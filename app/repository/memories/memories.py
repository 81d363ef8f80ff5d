"""Reading and writing memories. Writes need the scope's lock."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Uuid,
    any_,
    bindparam,
    insert,
    not_,
    select,
    tuple_,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY

from app.domain.draft import Draft
from app.domain.memories.duplicates import fingerprint
from app.domain.memories.selection import Selection
from app.domain.memory import ArchiveReason, Memory
from app.domain.paging import Paging
from app.repository.database.tables import (
    SCOPE,
    TENANT,
    for_each_seq,
    in_scope,
    in_tenant,
    memories,
    scopes,
)
from app.repository.database.transactions import Precompiled, Transaction
from app.repository.memory_rows import MEMORIES, from_row, to_row
from app.repository.selection import (
    LIVE,
    NOT_CURRENT,
    SUPERSEDED,
    hidden,
    is_void,
    matching,
)

_MOST_TWINS = 20

_INSERT = insert(memories).values(tenant_id=TENANT)
_UPDATE = update(memories).where(in_scope(memories), memories.c.seq == bindparam("at"))
_GROW = Precompiled(
    update(scopes)
    .where(in_tenant(scopes), scopes.c.id == SCOPE)
    .values(bytes=scopes.c.bytes + bindparam("size"))
    .returning(scopes.c.id)
)
_SIZE = select(memories.c.size).where(in_scope(memories), memories.c.seq == bindparam("at"))
_BY_IDS = MEMORIES.where(memories.c.id == any_(bindparam("ids", type_=ARRAY(Uuid))))
_PLACES_BY_IDS = _BY_IDS.with_only_columns(*memories.c["id", "scope_id", "seq"])
_BY_SEQS = Precompiled(for_each_seq(MEMORIES))
_CURRENT_BY_SEQS = Precompiled(for_each_seq(MEMORIES.where(not_(NOT_CURRENT))))
_KNOWN_FINGERPRINTS = (
    select(memories.c.fingerprint)
    .where(in_tenant(memories), LIVE)
    .where(memories.c.fingerprint == any_(bindparam("fingerprints", type_=ARRAY(BigInteger))))
    .distinct()
)
_IN_CHAIN = MEMORIES.where(memories.c.chain_id == bindparam("chain"))
_STANDING = _IN_CHAIN.where(~is_void(memories))
_PLACE = tuple_(memories.c.valid_from, memories.c.seq)
_EARLIEST_FIRST = (memories.c.valid_from, memories.c.seq)
_LATEST_FIRST = (memories.c.valid_from.desc(), memories.c.seq.desc())


class NewMemory(NamedTuple):
    memory: Memory
    fingerprint: int | None
    term_hashes: list[int]
    """Kept so that its postings can be found."""


def add(tx: Transaction, new: Sequence[NewMemory]) -> None:
    rows = [to_row(memory, mark) | {"term_hashes": hashes} for memory, mark, hashes in new]
    tx.run_many(_INSERT, rows)
    if rows:
        grow(tx, new[0].memory.scope_id, sum(one.memory.size() for one in new))


def grow(tx: Transaction, scope_id: int, size: int) -> None:
    """Keeps a scope's count of bytes."""
    if size:
        tx.fetch(_GROW, scope=scope_id, size=size)


def save(tx: Transaction, memory: Memory) -> Memory:
    """Store a memory's changed labels or links as its next revision."""
    revised = memory.model_copy(update={"revision": memory.revision + 1})
    row = to_row(revised, fingerprint(revised))
    for unchanging in ("scope_id", "seq", "content"):
        del row[unchanging]
    before = tx.run(_SIZE, scope=memory.scope_id, at=memory.seq).scalar_one()
    grow(tx, memory.scope_id, row["size"] - before)
    tx.run(_UPDATE, scope=memory.scope_id, at=memory.seq, **row)
    return revised


def archive(
    tx: Transaction, scope_id: int, reason: ArchiveReason, seqs: list[int], into: UUID | None
) -> None:
    changes = {"archive_reason": reason, "merged_into": into, "revision": memories.c.revision + 1}
    rows = [{"scope": scope_id, "at": seq} for seq in seqs]
    tx.run_many(_UPDATE.values(status="archived", **changes), rows)


def refresh_fingerprints(tx: Transaction, moved: Sequence[Memory]) -> None:
    """A fingerprint depends on the scope."""
    rows = [{"scope": m.scope_id, "at": m.seq, "fingerprint": fingerprint(m)} for m in moved]
    tx.run_many(_UPDATE, [row for row in rows if row["fingerprint"] is not None])


def seqs_of(tx: Transaction, scope_id: int, ids: Collection[UUID]) -> dict[UUID, int]:
    """For those of some ids that are in a scope."""
    if not ids:
        return {}
    rows = tx.run(_PLACES_BY_IDS, ids=list(ids))
    return {row.id: row.seq for row in rows if row.scope_id == scope_id}


def get(tx: Transaction, id: UUID) -> Memory | None:
    return by_ids(tx, [id]).get(id)


def by_ids(tx: Transaction, ids: Collection[UUID]) -> dict[UUID, Memory]:
    return {memory.id: memory for memory in read_all(tx, _BY_IDS, ids=list(ids))}


def by_seqs(tx: Transaction, scope_id: int, seqs: list[int], *, current: bool) -> list[Memory]:
    rows = tx.fetch(_CURRENT_BY_SEQS if current else _BY_SEQS, scope=scope_id, seqs=seqs)
    return [from_row(row) for row in rows]


def meeting(
    tx: Transaction, scope_id: int, seqs: list[int], condition: ColumnElement[bool]
) -> list[Memory]:
    return read_all(tx, for_each_seq(MEMORIES.where(condition)), scope=scope_id, seqs=seqs)


def known_fingerprints(tx: Transaction, fingerprints: list[int]) -> set[int]:
    if not fingerprints:
        return set()
    return set(tx.run(_KNOWN_FINGERPRINTS, fingerprints=fingerprints).scalars())


def current_twins(tx: Transaction, wanted: int, draft: Draft) -> list[Memory]:
    """The latest current memories with a fingerprint, at the times that a draft states."""
    query = MEMORIES.where(memories.c.fingerprint == wanted, LIVE, ~NOT_CURRENT)
    for name in ("occurred_at", "valid_from"):
        if stated := getattr(draft, name):
            query = query.where(memories.c[name] == stated)
    return read_all(tx, query.order_by(memories.c.seq.desc()).limit(_MOST_TWINS))


def head_of_key(tx: Transaction, scope_id: int, namespace: str | None, key: str) -> Memory | None:
    query = MEMORIES.where(
        in_scope(memories), memories.c.key == key, memories.c.namespace == namespace, ~SUPERSEDED
    )
    return _first(tx, query, scope=scope_id)


def history(tx: Transaction, chain_id: UUID) -> list[Memory]:
    return read_all(tx, _IN_CHAIN.order_by(*_EARLIEST_FIRST), chain=chain_id)


def standing(tx: Transaction, chain_id: UUID) -> list[Memory]:
    """The history without its void versions."""
    return read_all(tx, _STANDING.order_by(*_EARLIEST_FIRST), chain=chain_id)


def head_of_chain(tx: Transaction, chain_id: UUID) -> Memory:
    return read_all(tx, _STANDING.order_by(*_LATEST_FIRST).limit(1), chain=chain_id)[0]


def open_end_of(tx: Transaction, chain_id: UUID) -> Memory | None:
    """The version that nothing supersedes."""
    return _first(tx, _IN_CHAIN.where(~SUPERSEDED), chain=chain_id)


def versions_around(
    tx: Transaction, chain_id: UUID, valid_from: datetime, seq: int
) -> tuple[Memory | None, Memory | None]:
    """The versions just before and just after a place in a chain."""
    place = (valid_from, seq)
    before = _STANDING.where(place > _PLACE).order_by(*_LATEST_FIRST)
    after = _STANDING.where(place < _PLACE).order_by(*_EARLIEST_FIRST)
    return _first(tx, before, chain=chain_id), _first(tx, after, chain=chain_id)


def listed(tx: Transaction, scope_id: int, selection: Selection, paging: Paging) -> list[Memory]:
    query = MEMORIES.where(
        in_scope(memories),
        memories.c.seq < paging.before_seq,
        not_(hidden(selection)),
        matching(selection),
    )
    return read_all(tx, query.order_by(memories.c.seq.desc()).limit(paging.fetch), scope=scope_id)


def read_all(tx: Transaction, query: Select[*tuple[object, ...]], **values: object) -> list[Memory]:
    return [from_row(row) for row in tx.run(query, **values)]


def _first(tx: Transaction, query: Select[*tuple[object, ...]], **values: object) -> Memory | None:
    return next(iter(read_all(tx, query.limit(1), **values)), None)
