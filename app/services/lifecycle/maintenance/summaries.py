"""Storing summaries, and letting them stand in for their parents."""

from collections.abc import Sequence

from app.domain.ledger.audit import Change
from app.domain.lifecycle.consolidation import (
    FEWEST_PARENTS,
    MOST_REPETITIONS,
    Fold,
    fold_repetitions,
)
from app.domain.lifecycle.maintenance import PassReport
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.domain.text.rewording import is_rewording
from app.repository.database.transactions import Transaction
from app.repository.lifecycle import cards, pass_candidates, usage
from app.repository.locked_scope import LockedScope
from app.repository.memories import dependants, memories
from app.repository.memories.dependants import Dependence
from app.services.index.embeddings import Embeddings, embed
from app.services.lifecycle.maintenance.visit import Visit
from app.services.locking import count_against_capacity
from app.services.memories.archive import mark_displaced
from app.services.memories.placement import Incoming, passages_of, place
from app.services.memories.relabel import save_labels


def embed_folds(visit: Visit, scope: Scope, folds: Sequence[Fold]) -> Embeddings:
    wanted = () if visit.run.dry_run else passages_of(map(_incoming, folds))
    return embed(visit.runtime.models, scope, wanted)


def store(
    visit: Visit,
    tx: Transaction,
    scope: Scope,
    folds: Sequence[Fold],
    embeddings: Embeddings,
    *,
    making_room: bool = False,
) -> PassReport:
    """Where the scope has no room for a summary beside its parents, they are archived."""
    if not folds:
        return PassReport()
    policy, counted = scope.policy, count_against_capacity(tx, scope)
    report, items, displacing = PassReport(), [], []
    for fold in _still_wanted(tx, scope, folds):
        if making_room and policy.is_roomy(counted):
            break
        item = _incoming(fold)
        if making_room or policy.is_crowded(counted + 1):
            if cards.among(tx, scope.id, [parent.seq for parent in fold.parents]):
                continue
            displacing.append((item.id, {parent.seq: parent.id for parent in fold.parents}))
            report += PassReport(archived=len(fold.parents))
            counted -= len(fold.parents)
        counted += 1
        items.append(item)
    if not (items and isinstance(scope, LockedScope)):
        return report + PassReport(created=len(items))

    # The parents go first, so that the write finds room.
    for id, parents in displacing:
        memories.archive(scope, "consolidated", parents, id)
    place(visit.runtime, Caller.maintenance(visit.tenant_id), scope, items, embeddings)
    seqs = memories.seqs_of(tx, scope.id, [item.id for item in items])
    scope.record(*(Change("consolidated", item.id) for item in items if item.id in seqs))
    for id, parents in displacing:
        mark_displaced(scope, seqs[id], parents)
    return report + PassReport.of(created=[item.id for item in items])


def displace_parents(tx: Transaction, scope: Scope, summaries: Sequence[int]) -> PassReport:
    """For as many of some summaries as it takes to leave the scope roomy."""
    report, counted = PassReport(), count_against_capacity(tx, scope)
    for summary in memories.by_seqs(tx, scope.id, list(summaries), current=True):
        if scope.policy.is_roomy(counted - report.archived):
            break
        seqs = {tie.source_seq for tie in dependants.of(tx, scope.id, [summary.seq])}
        free = pass_candidates.displaceable(tx, scope.id, seqs - cards.among(tx, scope.id, seqs))
        parents = {parent.seq: parent.id for parent in free}
        if isinstance(scope, LockedScope):
            memories.archive(scope, "consolidated", parents, summary.id)
            mark_displaced(scope, summary.seq, parents)
        report += PassReport.of(archived=list(parents.values()))
    return report


def _still_wanted(tx: Transaction, scope: Scope, folds: Sequence[Fold]) -> list[Fold]:
    """Looks at the parents again under the lock, so that nothing erased meanwhile comes back."""
    parents = [parent.seq for fold in folds for parent in fold.parents]
    revisions = {m.id: m.revision for m in pass_candidates.foldable(tx, scope.id, parents)}
    wanted = []
    for fold in folds:
        free = [parent for parent in fold.parents if revisions.get(parent.id) == parent.revision]
        if len(free) == len(fold.parents):
            wanted.append(fold)
        elif fold.is_repetition and (fact := _fact_of(tx, scope, fold)):
            if free and isinstance(scope, LockedScope):
                _add_repetitions(scope, fact, free)
        elif fold.is_repetition and len(free) >= FEWEST_PARENTS:
            wanted.append(fold_repetitions(free))
    return wanted


def _fact_of(tx: Transaction, scope: Scope, fold: Fold) -> Memory | None:
    """The current summary that some of these repeated events were folded into already."""
    ties = dependants.on(tx, scope.id, [parent.seq for parent in fold.parents])
    found = memories.by_seqs(tx, scope.id, list({tie.seq for tie in ties}), current=True)
    return next(
        (m for m in found if m.is_summary and is_rewording(m.content, fold.draft.content)), None
    )


def _add_repetitions(scope: LockedScope, fact: Memory, events: Sequence[Memory]) -> None:
    """They strengthen the fact and, up to a limit, become its parents."""
    usage.count(scope.tx, scope.id, "reinforcements", {fact.seq: len(events)})
    new = events[: max(MOST_REPETITIONS - len(fact.provenance.parents), 0)]
    dependants.put(scope, (Dependence(fact.seq, m.seq, "summarises") for m in new))
    parents = [*fact.provenance.parents, *(event.id for event in new)]
    provenance = fact.provenance.model_copy(update={"parents": parents})
    scope.record(Change("reinforced", fact.id))
    save_labels(scope, fact, fact.model_copy(update={"provenance": provenance}))


def _incoming(fold: Fold) -> Incoming:
    return Incoming(
        fold.draft,
        derivation="consolidation",
        parents=[parent.id for parent in fold.parents],
        fidelity=fold.fidelity,
        compression=fold.compression,
    )
