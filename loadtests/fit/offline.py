"""The service's own ranking code, run on a scope in memory in place of Postgres."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from uuid import UUID

import numpy as np

from app.domain.draft import Draft
from app.domain.index.records import OUTLINE, POSTING, ScopeIndex, codes, entry, passage
from app.domain.knowledge.graph.claims import claims
from app.domain.memories.versions import from_draft
from app.domain.memory import Provenance
from app.domain.recall.candidate import Candidate
from app.domain.recall.corpus import Corpus, Rows
from app.domain.recall.presets import PRESETS
from app.domain.recall.query import understand
from app.domain.recall.ranking import Search
from app.domain.recall.signals import vector_trust
from app.domain.recall.ties import MOST_SHARING, Tie
from app.domain.recall.weights import Weights
from app.domain.strength import Trace
from app.inference.ranking_data import load_lexicon
from loadtests.conversations import Turn
from loadtests.fit.vectors import KeptEmbedder

STORED_AT = datetime(2025, 1, 1, tzinfo=UTC)
_ID = UUID(int=0)
_PROVENANCE = Provenance(key_id=_ID, channel="fit", derivation="direct", recorded_at=STORED_AT)
_lexicon = cache(load_lexicon)


class OfflineScope:
    """A memory's `seq` is its index among the turns."""

    def __init__(self, turns: Sequence[Turn], embedder: KeptEmbedder | None) -> None:
        drafts = [Draft.model_validate(turn.as_memory("fit")) for turn in turns]
        self._memories = [from_draft(d, _ID, 0, seq, _PROVENANCE) for seq, d in enumerate(drafts)]
        entries = [entry(memory) for memory in self._memories]
        occurrences: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for seq, own in enumerate(entries):
            for term, positions in own.positions.items():
                occurrences[term] += ((seq, position) for position in positions)
        self._embedder = embedder
        self._chunks = embedder.embed_memories(list(map(passage, drafts))) if embedder else []
        self._corpus = Corpus(
            [
                ScopeIndex(
                    outlines=np.array([own.outline for own in entries], OUTLINE),
                    postings={t: np.array(at, POSTING).tobytes() for t, at in occurrences.items()},
                    codes=b"".join(codes(*item).tobytes() for item in enumerate(self._chunks)),
                    hidden=np.empty(0, int),
                    matching=None,
                )
            ]
        )

    def search(
        self, text: str, now: datetime, weights: Weights, use_vectors: bool, limit: int
    ) -> Search:
        query = understand(text, now, UTC, _lexicon()).among(self._corpus)
        trust, vector = 0.0, None
        if self._embedder and use_vectors:
            trust = vector_trust(query, self._corpus, self._embedder.multilingual)
            vector = self._embedder.embed_query(query.text) if trust else None
        return Search(query, self._corpus, [vector], trust, weights, PRESETS["balanced"], limit)

    def seqs(self, rows: Rows | list[int]) -> list[int]:
        seqs: list[int] = self._corpus.outlines["seq"][rows].tolist()
        return seqs

    def candidates(self, search: Search, rows: Rows) -> dict[int, Candidate]:
        probe = search.signals.meaning.probes.get(0)
        found = {}
        for row, seq in zip(rows.tolist(), self.seqs(rows), strict=True):
            memory = self._memories[seq]
            found[row] = Candidate(
                *(Trace.of(memory), memory.status, None, None, memory.novelty),
                cosine=float((self._chunks[seq] @ probe.raw).max()) if probe else None,
                pointed_cosine=float((self._chunks[seq] @ probe.pointed).max()) if probe else None,
            )
        return found

    def ties(self, seeds: list[int], links: Sequence[tuple[int, int]]) -> list[Tie]:
        row_of = self._corpus.find(0, range(len(self._memories)))
        named = [claims(m.content, m.speaker, (), ()).mentions for m in self._memories]
        found: list[Tie] = []
        for seed, seq in zip(seeds, self.seqs(seeds), strict=True):
            for entity, name, *_ in named[seq]:
                others = [
                    n
                    for n, own in enumerate(named)
                    if n != seq and entity in (m.entity for m in own)
                ]
                if len(others) <= MOST_SHARING:
                    found += (Tie(seed, row_of[n], "entity", name, len(others)) for n in others)
            found += (Tie(seed, row_of[cause], "cause") for cause, effect in links if effect == seq)
            found += (Tie(seed, row_of[effect], "link") for cause, effect in links if cause == seq)
        return found
