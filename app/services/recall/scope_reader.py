"""The reads that one recall makes, across its scopes and their models."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

import numpy as np

from app.domain.errors import Unavailable
from app.domain.index.records import Vectors
from app.domain.knowledge.conflicts.resolution import in_claim_order
from app.domain.memories.selection import Selection
from app.domain.memory import Memory
from app.domain.modalities import MODALITIES, Cues
from app.domain.recall import cues
from app.domain.recall.candidate import Candidate
from app.domain.recall.corpus import Corpus, Rows, Scores
from app.domain.recall.query import Query
from app.domain.recall.ranking import Search
from app.domain.recall.ties import Tie
from app.domain.tenancy.scope import Scope
from app.inference.embedder import Embedder
from app.inference.models import Models
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts, graph
from app.repository.memories import memories, modalities
from app.repository.recall import candidates

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Results:
    memories: dict[int, Memory] = field(default_factory=dict)
    """By row. What was erased or replaced since the index was read is missing."""
    rivals: dict[UUID, list[UUID]] = field(default_factory=lambda: defaultdict(list))
    conflicts: list[tuple[int, int]] = field(default_factory=list)
    """The rows of an earlier claim and of a later one that passes the filters."""

    def at(self, row: int | None) -> Memory | None:
        return None if row is None else self.memories.get(row)


class ScopeReader:
    def __init__(self, models: Models, selection: Selection) -> None:
        self._models = models
        self._embedders: list[Embedder | None] = []
        self.selection = selection
        self.scopes: Sequence[Scope] = ()
        self.degraded = False
        """The embedding model could not be reached."""

    @property
    def is_multilingual(self) -> bool:
        return all(embedder.multilingual for embedder in self._embedders if embedder)

    def open(self, scopes: Sequence[Scope], *, with_vectors: bool) -> None:
        self.scopes = scopes
        self._embedders = [
            self._models.embedder_for(scope.active_model) if with_vectors else None
            for scope in scopes
        ]

    def read_corpus(self, tx: Transaction, query: Query) -> Corpus:
        terms = query.wanted_terms(sum(scope.next_seq for scope in self.scopes))
        return Corpus(
            [
                candidates.read_index(tx, scope.id, terms, self._model(part), self.selection)
                for part, scope in enumerate(self.scopes)
            ]
        )

    def embed(self, text: str) -> list[Vectors | None]:
        """The query's vector for each scope."""
        by_model: dict[Embedder | None, Vectors] = {}
        try:
            by_model = {e: e.embed_query(text) for e in set(self._embedders) if e}
        except Unavailable as error:
            log.warning("%s Recall runs on keywords.", error)
            self.degraded = True
        return [by_model.get(embedder) for embedder in self._embedders]

    def read_candidates(self, tx: Transaction, ranker: Search, rows: Rows) -> dict[int, Candidate]:
        probes = ranker.signals.meaning.probes
        return {
            row_of[seq]: candidate
            for part, row_of in ranker.signals.corpus.by_scope(rows)
            for seq, candidate in candidates.candidates(
                tx, self.scopes[part], list(row_of), self._model(part), probes.get(part)
            )
        }

    def read_ties(self, tx: Transaction, corpus: Corpus, seeds: list[int]) -> list[Tie]:
        ties = []
        for part, row_of in corpus.by_scope(np.array(seeds, int)):
            found = graph.ties(tx, self.scopes[part].id, list(row_of))
            rows = corpus.find(part, [tie.row for tie in found])
            ties += [
                tie._replace(seed=row_of[tie.seed], row=rows[tie.row])
                for tie in found
                if tie.row in rows and corpus.eligible[rows[tie.row]]
            ]
        return ties

    def read_closeness(self, tx: Transaction, corpus: Corpus, given: Cues) -> dict[str, Scores]:
        """By cue, and then by row."""
        closeness: dict[str, Scores] = {name: np.zeros(corpus.size) for name in given.cue_weights}
        for part, scope in enumerate(self.scopes):
            for name, seqs, values in _measured(tx, scope.id, given):
                rows = corpus.find(part, seqs)
                for seq, value in zip(seqs, values, strict=True):
                    if seq in rows:
                        closeness[name][rows[seq]] = value
        if given.around:
            closeness["around"] = cues.to_time(given.around, corpus.outlines)
        return closeness

    def read_results(self, tx: Transaction, corpus: Corpus, rows: list[int]) -> Results:
        """The memories at some rows, and those that they are in conflict with."""
        results, is_present = Results(), not self.selection.looks_back
        for part, row_of in corpus.by_scope(np.array(rows, int)):
            scope_id = self.scopes[part].id
            claims = [seq for seq, row in row_of.items() if is_present and not corpus.is_turn[row]]
            pairs = conflicts.open_pairs(tx, scope_id, claims) if claims else []
            seqs = list({*row_of, *(seq for pair in pairs for seq in pair)})
            by_seq = {m.seq: m for m in memories.by_seqs(tx, scope_id, seqs, current=is_present)}
            row_of = corpus.find(part, list(by_seq))
            results.memories.update({row: by_seq[seq] for seq, row in row_of.items()})

            both_read = ((by_seq[a], by_seq[b]) for a, b in pairs if a in row_of and b in row_of)
            in_order = (in_claim_order(*pair) for pair in both_read)
            for earlier, later in sorted(in_order, key=lambda p: (p[1].valid_from, p[1].seq)):
                results.rivals[earlier.id].append(later.id)
                results.rivals[later.id].append(earlier.id)
                if corpus.eligible[row_of[later.seq]]:
                    results.conflicts.append((row_of[earlier.seq], row_of[later.seq]))
        return results

    def _model(self, part: int) -> str | None:
        embedder = self._embedders[part]
        return embedder.name if embedder else None


def _measured(
    tx: Transaction, scope_id: int, given: Cues
) -> Iterator[tuple[str, list[int], Scores]]:
    for modality in MODALITIES:
        if cue := getattr(given, modality):
            seqs, cosines = modalities.cosines(tx, scope_id, modality, cue)
            yield modality, seqs, cosines.clip(0)
    if given.place:
        seqs, places = modalities.pairs(tx, scope_id, "place", "latitude", "longitude")
        yield "place", seqs, cues.to_place(given.place, places)
    if given.emotion:
        seqs, emotions = modalities.pairs(tx, scope_id, "emotion", "valence", "intensity")
        yield "emotion", seqs, cues.to_emotion(given.emotion, emotions)
