"""Putting prepared drafts into one locked scope, with all that follows from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from app.domain.errors import Refusal
from app.domain.knowledge.graph.claims import claims
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.repository.context import sessions
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts, graph
from app.repository.lifecycle import cards, usage
from app.repository.memories import dependants, memories, modalities
from app.repository.memories.dependants import Dependence
from app.repository.tenancy import scopes
from app.services.index.conflict_detection import find_conflicts
from app.services.index.embedding import store_vectors
from app.services.locking import settle
from app.services.memories.archive import retire_summaries
from app.services.memories.placement import Placer, Written
from app.services.memories.prepare import Prepared
from app.services.reflection_triggers import distill_new
from app.services.runtime import Runtime
from app.services.tenancy.quotas import require_storage


def write(
    runtime: Runtime, tx: Transaction, caller: Caller, scope: Scope, items: Sequence[Prepared]
) -> list[Written | Refusal]:
    """Each item sees the earlier ones. A refused item changes nothing."""
    placer = Placer(tx, caller, scope)
    results = list(placer.place_all(items))
    added, changes = placer.added, placer.changes
    advanced = store_vectors(runtime, tx, caller.tenant_id, scope, len(added), placer.vectors)
    scopes.save(tx, advanced, added=len(added))
    usage.count(tx, scope.id, "reinforcements", placer.reinforced)
    _tie_to_parents(tx, scope, added)
    sessions.touch(tx, scope, [memory.session_id for memory in added if memory.session_id])
    modalities.add_vectors(tx, scope.id, {memory.seq: draft for memory, draft in placer.drafts})
    graph.add(
        tx,
        scope.id,
        [
            (
                memory.seq,
                claims(memory.content, memory.speaker, draft.entities or (), draft.relations or ()),
            )
            for memory, draft in placer.drafts
            if not (memory.small_talk or memory.is_summary)
        ],
    )

    rivals = defaultdict(list)
    for found in find_conflicts(tx, scope, added):
        assert found.related_id is not None
        rivals[found.subject_id].append(found.related_id)
        changes.append(found)
    conflicts.withdraw_claims(tx, scope.id, list(placer.successors))
    changes += retire_summaries(tx, scope.id, placer.successors)
    for old, new in placer.successors.items():
        cards.hand_over(tx, scope.id, old, new)

    distill_new(runtime, tx, caller.tenant_id, scope, added)

    # The last write stays, as it would if the batch had come one at a time.
    last = [memory for memory in added if memory.takes_room(scope.read_at)][-1:]
    evicted = settle(
        tx, scope, caller.actor, changes, written=len(added), wanted=[m.seq for m in last]
    )
    made_room_for = {memory.id: evicted for memory in last}
    for n, result in enumerate(results):
        if isinstance(result, Written) and (id := result.memory_id):
            archived = made_room_for.pop(id, [])
            results[n] = replace(result, conflicts=rivals.pop(id, ()), archived=archived)
    return results


def write_one(
    runtime: Runtime, tx: Transaction, caller: Caller, scope: Scope, item: Prepared
) -> UUID:
    [result] = write(runtime, tx, caller, scope, [item])
    if isinstance(result, Refusal):
        raise result
    require_storage(tx, caller)
    assert result.memory_id is not None
    return result.memory_id


def _tie_to_parents(tx: Transaction, scope: Scope, added: Sequence[Memory]) -> None:
    """So that erasure follows them. A later version needs no tie, since its chain is one."""
    derived = [
        m for m in added if m.provenance.derivation not in ("direct", "supersession", "edit")
    ]
    seqs = memories.seqs_of(tx, scope.id, {id for m in derived for id in m.provenance.parents})
    dependants.put(
        tx,
        scope.id,
        (
            Dependence(memory.seq, seqs[id], "summarises" if memory.is_summary else "derived")
            for memory in derived
            for id in memory.provenance.parents
        ),
    )
