"""Summaries that stand in for archived parents, and bringing those back."""

from collections.abc import Collection

from app.domain.memories.versions import restored
from app.repository.locked_scope import LockedScope
from app.repository.memories import dependants, memories
from app.repository.memories.dependants import Dependence
from app.services.memories.relabel import save_labels


def mark_displaced(scope: LockedScope, summary: int, parents: Collection[int]) -> None:
    dependants.put(scope, (Dependence(summary, seq, "displaced") for seq in parents))


def displaced_by(scope: LockedScope, summaries: Collection[int]) -> list[int]:
    ties = dependants.of(scope.tx, scope.id, summaries)
    return [tie.source_seq for tie in ties if tie.kind == "displaced"]


def restore(scope: LockedScope, seqs: list[int]) -> None:
    for memory in memories.by_seqs(scope.tx, scope.id, seqs, current=False):
        save_labels(scope, memory, restored(memory))


def retire_summaries(scope: LockedScope, parents: Collection[int]) -> None:
    """Once a parent no longer holds, what was made of it is archived, and other parents return."""
    while parents:
        found = {dependence.seq for dependence in dependants.on(scope.tx, scope.id, parents)}
        current = memories.by_seqs(scope.tx, scope.id, list(found), current=True)
        parents = outdated = {
            m.seq: m.id
            for m in current
            if (m.is_summary or m.provenance.model) and not m.is_protected
        }
        if outdated:
            memories.archive(scope, "outdated", outdated)
            restore(scope, displaced_by(scope, outdated))
