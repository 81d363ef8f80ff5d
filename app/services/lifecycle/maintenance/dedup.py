"""The dedup pass: merges what says the same thing, and was not merged as it was written."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from app.domain.lifecycle.maintenance import PassReport
from app.domain.memories.duplicates import absorb, duplicates
from app.domain.memory import Memory
from app.repository.database.transactions import Transaction
from app.repository.lifecycle import cards, pass_candidates, usage
from app.repository.locked_scope import LockedScope
from app.repository.memories import dependants, memories
from app.repository.memories.dependants import Dependence
from app.services.lifecycle.maintenance.visit import Step, Visit
from app.services.memories.relabel import save_labels

_SLICE = 500
_MOST_COMPARED = 100


def dedup(visit: Visit, position: int | None) -> Step:
    with visit.open(locked=True) as (tx, scope):
        if not (seqs := visit.unseen(tx, scope, "dedup", position, _SLICE)):
            return Step()
        report = PassReport(examined=pass_candidates.count_in(tx, scope.id, seqs))
        for fingerprint in pass_candidates.shared_fingerprints(tx, scope.id, seqs, turns_too=False):
            alike = pass_candidates.alike(tx, fingerprint, seqs.stop, _MOST_COMPARED)
            under_review = cards.among(tx, scope.id, [memory.seq for memory in alike])
            for survivor, merged in duplicates(alike, under_review, _absorbed(tx, scope.id, alike)):
                report += PassReport.of(archived=[memory.id for memory in merged])
                if isinstance(scope, LockedScope):
                    _merge(scope, survivor, merged)
        visit.mark(tx, "dedup", seqs.stop)
    return Step(report, seqs.stop)


def _absorbed(tx: Transaction, scope_id: int, alike: Sequence[Memory]) -> dict[int, set[str]]:
    """By `seq`, the texts that earlier merges put into each memory."""
    texts = defaultdict(set)
    holders = {memory.seq: memory.seq for memory in alike}
    while ties := [tie for tie in dependants.on(tx, scope_id, holders) if tie.kind == "duplicate"]:
        holders = {tie.seq: holders[tie.source_seq] for tie in ties}
        for memory in memories.by_seqs(tx, scope_id, list(holders), current=False):
            texts[holders[memory.seq]].add(memory.content)
    return texts


def _merge(scope: LockedScope, survivor: Memory, merged: Sequence[Memory]) -> None:
    dependants.put(scope, (Dependence(m.seq, survivor.seq, "duplicate") for m in merged))
    uses = sum(1 + memory.usage.uses for memory in merged)
    usage.count(scope.tx, scope.id, "reinforcements", {survivor.seq: uses})
    memories.archive(scope, "duplicate", {m.seq: m.id for m in merged}, survivor.id)
    save_labels(scope, survivor, reduce(absorb, merged, survivor))
