"""Leaving our own context blocks out of what is written, so that no copy outlives its source."""

from collections import deque
from collections.abc import Iterator, Mapping
from datetime import timedelta

from app.domain.context.returned.confirming import Source
from app.domain.context.returned.removal import Remainder, may_hold_blocks, without_blocks
from app.domain.draft import Draft
from app.domain.index.overlap import best_holders
from app.domain.memory import Memory
from app.domain.tenancy.scope import Scope
from app.domain.text.hashing import hash64
from app.domain.text.terms import terms
from app.repository.index import keywords
from app.repository.ledger import audit
from app.repository.memories import memories
from app.services.call import Call

_EARLIER_DRAFTS = 50
_CANDIDATES = 32
_START_CHARACTERS = 160
_LIFE_OF_A_PROMPT = timedelta(hours=1)


def remove_blocks(
    call: Call, name: str, scope: Scope | None, drafts: Mapping[int, Draft]
) -> dict[int, Remainder]:
    """For those of a scope's drafts that had any. Most texts cost no query."""
    witness, found = _ScopeWitness(call, name, scope), {}
    for n, draft in drafts.items():
        if may_hold_blocks(draft, is_imported=call.caller.channel == "import"):
            remainder = without_blocks(draft.content, witness)
            if remainder.blocks:
                found[n], draft = remainder, draft.model_copy(update={"content": remainder.text})
        witness.earlier.append(draft)
    return found


class _ScopeWitness:
    def __init__(self, call: Call, name: str, scope: Scope | None) -> None:
        self._call, self._scope = call, scope
        self._found: dict[str, list[Memory]] = {}
        self._erased_lately: bool | None = None
        self.may_read = call.caller.may("read", name)
        self.earlier: deque[Draft] = deque(maxlen=_EARLIER_DRAFTS)

    def sources(self, said: str) -> Iterator[Source]:
        yield from self.earlier
        if self._scope:
            if (start := said[:_START_CHARACTERS]) not in self._found:
                self._found[start] = self._with_words_of(self._scope, start)
            yield from self._found[start]

    def erased_lately(self) -> bool:
        if self._scope and self._erased_lately is None:
            with self._call.transaction() as tx:
                since = self._scope.read_at - _LIFE_OF_A_PROMPT
                self._erased_lately = audit.has_erased_since(tx, self._scope.id, since)
        return bool(self._erased_lately)

    def _with_words_of(self, scope: Scope, text: str) -> list[Memory]:
        # A text of stop words alone is indexed by them, and its speaker's name would hide that.
        text = text.replace("\\n", " ")
        wanted = {hash64(t.text) for own in (text, text.partition(": ")[2]) for t in terms(own)}
        with self._call.transaction() as tx:
            holders = list(keywords.holders(tx, scope.id, wanted).values())
            seqs = best_holders(holders, _CANDIDATES)
            return memories.by_seqs(tx, scope.id, seqs, current=False)
