"""Putting drafts into one locked scope: repeats, versions and indexes."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from app.domain.access import Caller
from app.domain.audit import Change
from app.domain.draft import Draft
from app.domain.errors import Forbidden, Invalid, NotFound, Refusal
from app.domain.index import Entry, Vectors, entry
from app.domain.memory import Memory, Provenance
from app.domain.outcome import Outcome
from app.domain.sameness import fingerprint, merge_labels, repeats, says_the_same
from app.domain.scope import Scope
from app.domain.versions import from_draft, splice
from app.repository import audit, conflicts, keywords, memories, scopes, usage
from app.repository.database import Transaction
from app.services.claims import find_conflicts
from app.services.embed import store_vectors
from app.services.prepare import Prepared
from app.services.relabel import require_latest, save_labels
from app.services.runtime import Runtime


@dataclass(frozen=True)
class Written:
    outcome: Outcome
    memory_id: UUID | None = None
    reason: str | None = None
    conflicts: Sequence[UUID] = ()
    unknown_citations: Sequence[UUID] = ()


def write(
    runtime: Runtime, tx: Transaction, caller: Caller, scope: Scope, items: Sequence[Prepared]
) -> list[Written | Refusal]:
    """Each item sees the earlier ones. A refused item changes nothing."""
    writer = _Writer(tx, caller, scope)
    results = list(writer.write_all(items))
    advanced = replace(scope, next_seq=scope.next_seq + len(writer.added))
    advanced = store_vectors(runtime, tx, caller.tenant_id, advanced, writer.vectors)
    scopes.save(tx, advanced, added=len(writer.added))
    usage.count(tx, scope.id, "reinforcements", writer.reinforced)

    rivals = defaultdict(list)
    for found in find_conflicts(tx, scope, writer.added):
        assert found.related_id is not None
        rivals[found.subject_id].append(found.related_id)
        writer.changes.append(found)
    conflicts.withdraw_claims(tx, scope.id, writer.superseded)
    audit.append(tx, scope.id, caller.key.id, writer.changes)
    return [
        replace(result, conflicts=rivals.pop(result.memory_id, ()))
        if isinstance(result, Written) and result.memory_id
        else result
        for result in results
    ]


def write_one(
    runtime: Runtime, tx: Transaction, caller: Caller, scope: Scope, item: Prepared
) -> UUID:
    [result] = write(runtime, tx, caller, scope, [item])
    if isinstance(result, Refusal):
        raise result
    assert result.memory_id is not None
    return result.memory_id


class _Writer:
    """Gathers new rows and inserts them together, sooner when an item has to see them."""

    def __init__(self, tx: Transaction, caller: Caller, scope: Scope) -> None:
        self._tx = tx
        self._caller = caller
        self._scope = scope
        self._is_admin = caller.may("admin", scope.name)
        self._unsaved: list[Memory] = []
        self._unindexed: dict[int, Entry] = {}
        self._fingerprints: set[int] = set()
        self.added: list[Memory] = []
        self.vectors: dict[int, Mapping[str, Vectors]] = {}
        self.superseded: list[int] = []
        self.changes: list[Change] = []
        self.reinforced: Counter[int] = Counter()

    def write_all(self, items: Sequence[Prepared]) -> Iterator[Written | Refusal]:
        new = [self._memory_of(item, self._scope.next_seq + n) for n, item in enumerate(items)]
        prints = [found for memory in new if (found := fingerprint(memory)) is not None]
        self._fingerprints = memories.known_fingerprints(self._tx, prints)
        cited = memories.seqs_of(self._tx, self._scope.id, {id for m in new for id in m.citations})
        for item, memory in zip(items, new, strict=True):
            if memory.seq != (seq := self._scope.next_seq + len(self.added)):
                memory = memory.model_copy(update={"seq": seq})
            try:
                written = self._write(item, memory)
            except Refusal as refusal:
                yield refusal
                continue
            # A successor only carries its citations over, and strengthens nothing again.
            if item.derivation == "direct":
                self.reinforced.update({cited[id] for id in memory.citations if id in cited})
            yield replace(
                written, unknown_citations=[id for id in memory.citations if id not in cited]
            )
        self._flush()
        self._index()

    def _memory_of(self, item: Prepared, seq: int) -> Memory:
        provenance = Provenance(
            key_id=self._caller.key.id,
            channel=self._caller.channel,
            derivation=item.derivation,
            parents=list(item.parents),
            recorded_at=self._scope.read_at,
        )
        stamped = {"salt": secrets.token_bytes(16), "redacted": item.redacted}
        return from_draft(item.draft, uuid4(), self._scope.id, seq, provenance, **stamped)

    def _write(self, item: Prepared, new: Memory) -> Written:
        draft = item.draft
        if new.status == "verified" and not self._is_admin:
            raise Forbidden("status: only a key with `admin` marks a memory verified")
        head = self._head(draft)
        twin = head or self._twin(draft, new)
        may_repeat = item.derivation == "direct" and not draft.supersedes
        if twin and may_repeat and repeats(draft, new, twin, self._scope.read_at):
            return self._reinforce(twin, draft)
        if head:
            return self._extend_chain(head, new, item)
        self._add(new, item)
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

    def _twin(self, draft: Draft, new: Memory) -> Memory | None:
        wanted = fingerprint(new)
        if wanted is None or wanted not in self._fingerprints:
            return None
        self._flush()
        return memories.current_twin(self._tx, wanted, draft)

    def _reinforce(self, stored: Memory, draft: Draft | None) -> Written:
        self.reinforced[stored.seq] += 1
        self.changes.append(Change("reinforced", stored.id))
        if draft and (stored.status != "verified" or self._is_admin):
            self._index()
            self.changes += save_labels(self._tx, stored, merge_labels(stored, draft))
        return Written("reinforced", stored.id)

    def _extend_chain(self, head: Memory, new: Memory, item: Prepared) -> Written:
        before: Memory | None = head
        after = None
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
        self._add(spliced.new, item)
        if before:
            self.superseded.append(before.seq)
            self.changes.append(Change("superseded", before.id, new.id))
        return Written("created" if after else "superseded", new.id)

    def _add(self, memory: Memory, item: Prepared) -> None:
        self.added.append(memory)
        self.changes.append(Change.to(memory, "created"))
        self._unsaved.append(memory)
        self._unindexed[memory.seq] = entry(memory)
        self.vectors[memory.seq] = item.vectors
        if (added := fingerprint(memory)) is not None:
            self._fingerprints.add(added)

    def _flush(self) -> None:
        memories.add(self._tx, self._unsaved, self._unindexed)
        self._unsaved = []

    def _index(self) -> None:
        keywords.add(self._tx, self._scope.id, self._unindexed)
        self._unindexed = {}
