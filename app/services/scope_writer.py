"""Putting drafts into one locked scope: repeats, versions and indexes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from app.domain.access import Caller
from app.domain.draft import Draft
from app.domain.errors import Forbidden, Invalid, NotFound, Refusal
from app.domain.index import Entry, Vectors, entry
from app.domain.memory import Memory, Provenance
from app.domain.outcome import Outcome
from app.domain.sameness import fingerprint, merge_labels, repeats, says_the_same
from app.domain.scope import Scope
from app.domain.versions import from_draft, splice
from app.repository import keywords, memories, scopes, usage
from app.repository.database import Transaction
from app.services.embed import store_vectors
from app.services.relabel import require_latest, save_labels
from app.services.runtime import Runtime


@dataclass(frozen=True)
class Prepared:
    """A draft, with the slow work that was done before taking the lock."""

    draft: Draft
    vectors: Mapping[str, Vectors]
    """By model. Empty when embedding is left to the background."""
    edit_of: UUID | None = None


@dataclass(frozen=True)
class Written:
    outcome: Outcome
    memory_id: UUID | None = None
    reason: str | None = None


def write(
    runtime: Runtime, tx: Transaction, caller: Caller, scope: Scope, items: Sequence[Prepared]
) -> list[Written | Refusal]:
    """Each item sees the earlier ones. A refused item changes nothing."""
    writer = _Writer(tx, caller, scope)
    results = list(writer.write_all(items))
    advanced = replace(scope, next_seq=scope.next_seq + len(writer.vectors))
    usage.count(tx, scope.id, "reinforcements", writer.reinforced)
    advanced = store_vectors(runtime, tx, caller.tenant_id, advanced, writer.vectors)
    scopes.save(tx, advanced, added=len(writer.vectors))
    return results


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
        self.vectors: dict[int, Mapping[str, Vectors]] = {}
        """For every new memory, by `seq`."""
        self.reinforced: Counter[int] = Counter()

    def write_all(self, items: Sequence[Prepared]) -> Iterator[Written | Refusal]:
        new = [self._memory_of(item, self._scope.next_seq + n) for n, item in enumerate(items)]
        prints = [found for memory in new if (found := fingerprint(memory)) is not None]
        self._fingerprints = memories.known_fingerprints(self._tx, prints)
        for item, memory in zip(items, new, strict=True):
            if memory.seq != (seq := self._scope.next_seq + len(self.vectors)):
                memory = memory.model_copy(update={"seq": seq})
            try:
                yield self._write(item, memory)
            except Refusal as refusal:
                yield refusal
        self._flush()
        self._index()

    def _memory_of(self, item: Prepared, seq: int) -> Memory:
        provenance = Provenance(
            key_id=self._caller.key.id,
            channel=self._caller.channel,
            derivation="edit" if item.edit_of else "direct",
            parents=[item.edit_of] if item.edit_of else [],
            recorded_at=self._scope.read_at,
        )
        return from_draft(item.draft, uuid4(), self._scope.id, seq, provenance)

    def _write(self, item: Prepared, new: Memory) -> Written:
        draft = item.draft
        if new.status == "verified" and not self._is_admin:
            raise Forbidden("status: only a key with `admin` marks a memory verified")
        head = self._head(draft)
        twin = head or self._twin(draft, new)
        if twin and not draft.supersedes and repeats(draft, new, twin, self._scope.read_at):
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

    def _reinforce(self, stored: Memory, draft: Draft) -> Written:
        self.reinforced[stored.seq] += 1
        if stored.status != "verified" or self._is_admin:
            self._index()
            save_labels(self._tx, stored, merge_labels(stored, draft))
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
                self.reinforced[before.seq] += 1
                return Written("reinforced", before.id)
        if before and before.status == "verified" and not self._is_admin:
            raise Forbidden("Only a key with `admin` supersedes a verified memory.")
        new = new.model_copy(update={"namespace": head.namespace, "key": head.key})
        spliced = splice(head.chain_id, before, new, after)
        for neighbour in filter(None, (spliced.before, spliced.after)):
            memories.save(self._tx, neighbour)
        self._add(spliced.new, item)
        return Written("created" if after else "superseded", new.id)

    def _add(self, memory: Memory, item: Prepared) -> None:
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
