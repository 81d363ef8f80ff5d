"""Finding each draft its place in a locked scope: a repeat, a new version or a new memory."""

import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from app.domain.draft import Draft
from app.domain.errors import Forbidden, Invalid, NotFound, Refusal
from app.domain.index.records import Entry, Positions, Vectors, entry, term_positions
from app.domain.ledger.audit import Change
from app.domain.memories import importance
from app.domain.memories.duplicates import fingerprint, merge_labels, repeats, says_the_same
from app.domain.memories.versions import from_draft, splice
from app.domain.memories.write_result import Outcome
from app.domain.memory import Memory, Provenance
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.index import keywords
from app.repository.memories import memories
from app.repository.memories.memories import NewMemory
from app.services.locking import count_pinned
from app.services.memories.prepare import Prepared
from app.services.memories.relabel import require_latest, save_labels


@dataclass(frozen=True)
class Written:
    outcome: Outcome
    memory_id: UUID | None = None
    reason: str | None = None
    conflicts: Sequence[UUID] = ()
    archived: Sequence[UUID] = ()
    unknown_citations: Sequence[UUID] = ()


@dataclass(frozen=True)
class _Arrival:
    item: Prepared
    memory: Memory
    fingerprint: int | None
    positions: Positions


class Placer:
    """Gathers new rows and inserts them together, sooner when an item has to see them."""

    def __init__(self, tx: Transaction, caller: Caller, scope: Scope) -> None:
        self._tx = tx
        self._caller = caller
        self._scope = scope
        self._is_admin = caller.may("admin", scope.name)
        self._unsaved: list[NewMemory] = []
        self._unindexed: dict[int, Entry] = {}
        self._fingerprints: set[int] = set()
        self._pinned = 0
        self.added: list[Memory] = []
        self.drafts: list[tuple[Memory, Draft]] = []
        """Each memory that was added or repeated, with what was sent for it."""
        self.vectors: dict[int, Mapping[str, Vectors]] = {}
        self.successors: dict[int, int] = {}
        """The `seq` of each new version, by that of the one which it superseded."""
        self.changes: list[Change] = []
        self.reinforced: Counter[int] = Counter()

    def place_all(self, items: Sequence[Prepared]) -> Iterator[Written | Refusal]:
        tx, scope = self._tx, self._scope
        arrivals = list(self._arrivals(items))
        prints = [a.fingerprint for a in arrivals if a.fingerprint and not a.memory.is_turn]
        self._fingerprints = memories.known_fingerprints(tx, prints)
        self._pinned = count_pinned(tx, scope, len(items))
        cited = memories.seqs_of(tx, scope.id, {id for a in arrivals for id in a.memory.citations})
        for arrival in arrivals:
            if arrival.memory.seq != (seq := scope.next_seq + len(self.added)):
                arrival = replace(arrival, memory=arrival.memory.model_copy(update={"seq": seq}))
            try:
                written = self._place(arrival)
            except Refusal as refusal:
                yield refusal
                continue
            citations = arrival.memory.citations
            # A successor only carries its citations over, and strengthens nothing again.
            if arrival.item.derivation == "direct":
                self.reinforced.update({cited[id] for id in citations if id in cited})
            yield replace(written, unknown_citations=[id for id in citations if id not in cited])
        self._flush()
        self._index()

    def _arrivals(self, items: Sequence[Prepared]) -> Iterator[_Arrival]:
        analysed = [(item, term_positions(item.draft)) for item in items]
        unscored = {term for item, own in analysed if item.draft.importance is None for term in own}
        seen = keywords.occurrences(self._tx, self._scope, unscored)
        for seq, (item, positions) in enumerate(analysed, start=self._scope.next_seq):
            memory = self._memory_of(item, seq, importance.novelty(positions, seen))
            seen.update(positions.keys())
            yield _Arrival(item, memory, fingerprint(memory), positions)

    def _memory_of(self, item: Prepared, seq: int, novelty: float) -> Memory:
        provenance = Provenance(
            key_id=self._caller.key.id,
            channel=self._caller.channel,
            derivation=item.derivation,
            parents=list(item.parents),
            recorded_at=self._scope.read_at,
            model=item.model,
            fidelity=item.fidelity,
            compression=item.compression,
        )
        stamped: dict[str, object] = {
            "salt": secrets.token_bytes(16),
            "redacted": item.redacted,
            "origin": item.origin,
            "small_talk": item.verdict == "transcript_only",
        }
        if item.draft.importance is None:
            signals = importance.signals(item.draft.content, novelty)
            is_small_talk = item.verdict != "substance"
            stamped["importance"] = importance.importance(signals, is_small_talk=is_small_talk)
            stamped["novelty"] = novelty
        return from_draft(item.draft, item.id, self._scope.id, seq, provenance, **stamped)

    def _place(self, arrival: _Arrival) -> Written:
        draft, new, now = arrival.item.draft, arrival.memory, self._scope.read_at
        if new.status == "verified" and not self._is_admin:
            raise Forbidden("status: only a key with `admin` marks a memory verified")
        head = self._head(draft)
        if arrival.item.derivation == "direct" and not draft.supersedes:
            for twin in [head] if head else self._twins(arrival):
                # A model's draft goes when its parents do, so it cannot stand for a caller's.
                if not twin.provenance.model and repeats(draft, new, twin, now):
                    return self._reinforce(twin, draft)
        if arrival.item.derivation == "extraction":
            undated = draft.model_copy(update={"occurred_at": None})
            for twin in self._twins(replace(arrival, item=Prepared(undated))):
                if repeats(undated, new, twin, now):
                    return self._reinforce(twin, None)
        if new.takes_room(now) and not (head and head.takes_room(now)):
            self._scope.policy.require_room(self._pinned)
            self._pinned += new.pinned or (new.type, new.status) == ("procedure", "verified")
        if head:
            return self._extend_chain(head, arrival)
        self._add(arrival)
        return Written("created", new.id)

    def _head(self, draft: Draft) -> Memory | None:
        """The latest version of the chain that a draft joins."""
        if draft.supersedes is None and draft.key is None:
            return None
        self._flush()
        if draft.supersedes is None:
            return memories.head_of_key(self._tx, self._scope.id, draft.namespace, draft.key or "")
        head = memories.get(self._tx, draft.supersedes)
        if head is None or head.scope_id != self._scope.id:
            raise NotFound("supersedes: there is no memory with this id in this scope")
        require_latest(self._tx, head)
        for name in ("namespace", "key"):
            if getattr(draft, name) not in (None, getattr(head, name)):
                raise Invalid(f"{name}: must be the same as in the memory that it supersedes")
        return head

    def _twins(self, arrival: _Arrival) -> list[Memory]:
        if arrival.fingerprint is None or arrival.fingerprint not in self._fingerprints:
            return []
        self._flush()
        return memories.current_twins(self._tx, arrival.fingerprint, arrival.item.draft)

    def _reinforce(self, stored: Memory, draft: Draft | None) -> Written:
        self.reinforced[stored.seq] += 1
        self.changes.append(Change("reinforced", stored.id))
        if draft and (stored.status != "verified" or self._is_admin):
            self._index()
            self.drafts.append((stored, draft))
            self.changes += save_labels(self._tx, stored, merge_labels(stored, draft))
        return Written("reinforced", stored.id)

    def _extend_chain(self, head: Memory, arrival: _Arrival) -> Written:
        before: Memory | None = head
        new, after = arrival.memory, None
        if new.valid_from < head.valid_from:
            before, after = memories.versions_around(
                self._tx, head.chain_id, new.valid_from, new.seq
            )
            if before and before.valid_from == new.valid_from and says_the_same(new, before):
                # History that is imported again stays as it was.
                return self._reinforce(before, None)
        if before and before.status == "verified" and not self._is_admin:
            raise Forbidden("Only a key with `admin` supersedes a verified memory.")
        new = new.model_copy(update={"namespace": head.namespace, "key": head.key})
        spliced = splice(head.chain_id, before, new, after)
        for neighbour in filter(None, (spliced.before, spliced.after)):
            memories.save(self._tx, neighbour)
        self._add(replace(arrival, memory=spliced.new, fingerprint=fingerprint(spliced.new)))
        if before:
            self.successors[before.seq] = new.seq
            self.changes.append(Change("superseded", before.id, new.id))
        return Written("created" if after else "superseded", new.id)

    def _add(self, arrival: _Arrival) -> None:
        memory = arrival.memory
        self.added.append(memory)
        self.drafts.append((memory, arrival.item.draft))
        self.changes.append(Change.to(memory, "created"))
        terms = [] if memory.small_talk else list(arrival.positions)
        self._unsaved.append(NewMemory(memory, arrival.fingerprint, terms))
        if not memory.small_talk:
            self._unindexed[memory.seq] = entry(memory, arrival.positions)
            self.vectors[memory.seq] = arrival.item.vectors
        if arrival.fingerprint is not None and not memory.is_turn:
            self._fingerprints.add(arrival.fingerprint)

    def _flush(self) -> None:
        memories.add(self._tx, self._unsaved)
        self._unsaved = []

    def _index(self) -> None:
        keywords.add(self._tx, self._scope.id, self._unindexed)
        self._unindexed = {}
