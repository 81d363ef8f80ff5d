"""Noticing, as memories are written, that they contradict others."""

from collections.abc import Sequence

from app.domain.knowledge.conflicts.detect import Statement, conflict, topics
from app.domain.knowledge.conflicts.resolution import in_claim_order, likeliest_rivals
from app.domain.ledger.audit import Change
from app.domain.memory import Memory
from app.domain.tenancy.scope import Scope
from app.domain.text.hashing import hash64
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts
from app.repository.memories import memories


def find_conflicts(
    tx: Transaction, scope: Scope, new: Sequence[Memory], rivals_before: int | None = None
) -> list[Change]:
    """Record stored memories' conflicts with earlier ones, a change for each. Needs the lock.

    Turns are events, not claims: "I live in Paris" stays a true record of what was said.
    A summary or a distillation only repeats its parents' claims, and a payload's content only
    indexes it.
    """
    claims = {
        (memory.seq, hash64(f"{memory.namespace!r} {topic}"))
        for memory in new
        if not (memory.is_turn or memory.is_summary or memory.payload) and memory.valid_to is None
        if memory.is_first_hand
        for topic in topics(_statement(memory))
    }
    on_topics = conflicts.file_claims(tx, scope.id, claims) if claims else []
    pairs = likeliest_rivals(on_topics, rivals_before)
    if not pairs:
        return []
    involved = list({seq for pair in pairs for seq in pair})
    current = {m.seq: m for m in memories.by_seqs(tx, scope.id, involved, current=True)}
    found = [
        (seq, rival, kind)
        for seq, rival in pairs
        if seq in current and rival in current
        if (kind := conflict(*_in_order(current[rival], current[seq])))
    ]
    conflicts.add(tx, scope.id, found)
    return [Change("conflict_found", current[seq].id, current[rival].id) for seq, rival, _ in found]


def _in_order(a: Memory, b: Memory) -> tuple[Statement, Statement]:
    earlier, later = in_claim_order(a, b)
    return _statement(earlier), _statement(later)


def _statement(memory: Memory) -> Statement:
    return Statement(memory.content, memory.speaker, memory.subject)
