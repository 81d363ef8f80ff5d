"""Archiving for a reason of the service's own, and undoing it. Each needs the scope's lock.

They return their changes, which the caller adds to the audit trail.
"""

from collections.abc import Collection, Mapping
from uuid import UUID

from app.domain.ledger.audit import Change
from app.domain.memories.versions import restored
from app.domain.memory import ArchiveReason
from app.repository.database.transactions import Transaction
from app.repository.memories import dependants, memories
from app.repository.memories.dependants import Dependence
from app.services.memories.relabel import save_labels


def archive_for(
    tx: Transaction,
    scope_id: int,
    reason: ArchiveReason,
    ids_by_seq: Mapping[int, UUID],
    into: UUID | None = None,
) -> list[Change]:
    memories.archive(tx, scope_id, reason, list(ids_by_seq), into)
    return [Change("archived", id, into, [reason]) for id in ids_by_seq.values()]


def mark_displaced(tx: Transaction, scope_id: int, summary: int, parents: Collection[int]) -> None:
    dependants.put(tx, scope_id, (Dependence(summary, seq, "displaced") for seq in parents))


def displaced_by(tx: Transaction, scope_id: int, summaries: Collection[int]) -> list[int]:
    return [d.source_seq for d in dependants.of(tx, scope_id, summaries) if d.kind == "displaced"]


def restore(tx: Transaction, scope_id: int, seqs: list[int]) -> list[Change]:
    stored = memories.by_seqs(tx, scope_id, seqs, current=False) if seqs else []
    return [change for memory in stored for change in save_labels(tx, memory, restored(memory))]


def retire_summaries(tx: Transaction, scope_id: int, parents: Collection[int]) -> list[Change]:
    """Once a parent no longer holds, what was made of it is archived, and other parents return."""
    if not parents:
        return []
    found = {dependence.seq for dependence in dependants.on(tx, scope_id, parents)}
    current = memories.by_seqs(tx, scope_id, list(found), current=True)
    outdated = {
        m.seq: m.id for m in current if (m.is_summary or m.provenance.model) and not m.is_protected
    }
    if not outdated:
        return []
    changes = archive_for(tx, scope_id, "outdated", outdated)
    changes += restore(tx, scope_id, displaced_by(tx, scope_id, outdated))
    return changes + retire_summaries(tx, scope_id, outdated)
