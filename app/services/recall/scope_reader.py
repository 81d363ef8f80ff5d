"""The reads that one recall makes, across its scopes and their models."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain
from uuid import UUID
from zoneinfo import ZoneInfo

import numpy as np

from app.domain.errors import Unavailable
from app.domain.index.records import Vectors
from app.domain.index.statements import SURELY_OUTDATES, Mark
from app.domain.memory import Memory
from app.domain.modalities import MODALITIES, Cues
from app.domain.recall import cues
from app.domain.recall.candidate import Candidate
from app.domain.recall.corpus import Corpus, Rows, Scores, Sides
from app.domain.recall.finishing import Neighbours, Results
from app.domain.recall.presets import PRESETS
from app.domain.recall.query import Query, understand
from app.domain.recall.ranking import Ranking, Search
from app.domain.recall.request import Question
from app.domain.recall.ties import Tie
from app.domain.tenancy.access import Caller
from app.domain.text.redaction import Redactor
from app.inference.embedder import Embedder
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts, graph
from app.repository.memories import memories, modalities
from app.repository.recall import candidates, outdated
from app.repository.tenancy import scopes
from app.services.call import Call
from app.services.runtime import Runtime

log = logging.getLogger(__name__)

_MOST_GENERATIONS = 3


@contextmanager
def reading(call: Call, request: Question) -> Iterator["ScopeReader"]:
    runtime, caller = call.runtime, call.caller
    for name in request.scopes:
        caller.require("read", name)
    runtime.limits.check_query(request.query or "")
    with ExitStack() as held:
        yield ScopeReader(runtime, caller, request, held)


class ScopeReader:
    """It keeps to one transaction, unless it has to wait for a slow model."""

    query: Query
    corpus: Corpus

    def __init__(
        self, runtime: Runtime, caller: Caller, request: Question, held: ExitStack
    ) -> None:
        self.runtime, self.caller, self.request, self._held = runtime, caller, request, held
        self.selection, self.now = request.selection(), request.now or datetime.now(UTC)
        self.preset = PRESETS[request.preset].with_priors(request.weights)
        self.scopes = scopes.find(self.tx, request.scopes)
        """Those that exist, in the order asked."""
        self.zone = ZoneInfo(
            request.timezone or next((s.policy.timezone for s in self.scopes), "UTC")
        )
        hidden = {kind for scope in self.scopes for kind in scope.policy.redact}
        self.text = Redactor(hidden).text(request.query or "")
        """The query may go to a model's endpoint, so it is masked as a memory is."""
        self.degraded = False
        """The embedding model could not be reached."""
        self.vectors: list[Vectors | None] = [None] * len(self.scopes)
        """The query's, for each scope, once it is embedded."""
        self.marks: dict[UUID, Sequence[Mark]] = {}
        """For each memory that has been looked at."""
        self.ranking = Ranking([], None)
        embeds = self.preset.uses_vectors and self.text
        self._embedders = [
            runtime.models.embedder_for(s.active_model) if embeds else None for s in self.scopes
        ]

    @cached_property
    def tx(self) -> Transaction:
        return self._held.enter_context(self.runtime.database.searching(self.caller.tenant_id))

    def release(self) -> None:
        """Give the connection back until the next read."""
        vars(self).pop("tx", None)
        self._held.close()

    @property
    def is_multilingual(self) -> bool:
        return all(embedder.multilingual for embedder in self._embedders if embedder)

    def read_index(self) -> tuple[Query, Corpus]:
        ids = tuple(scope.id for scope in self.scopes)
        self._embedded = self.runtime.early_embedding.begin(ids, self.text, self._embed)
        query = understand(self.text, self.now, self.zone, self.runtime.models.lexicon)
        terms = query.wanted_terms(sum(scope.next_seq for scope in self.scopes))
        self.corpus = Corpus(
            [
                candidates.read_index(self.tx, id, terms, self._model(part), self.selection)
                for part, id in enumerate(ids)
            ]
        )
        self.query = query.among(self.corpus)
        return self.query, self.corpus

    def query_vectors(self, query: Query) -> list[Vectors | None]:
        """One for each scope."""
        if self.runtime.models.embeds_remotely:
            self.release()
        self.vectors = self._embedded(query.text, query.speakers)
        return self.vectors

    def read_candidates(self, search: Search, rows: Rows) -> dict[int, Candidate]:
        probes = search.signals.meaning.probes
        return {
            row_of[seq]: candidate
            for part, row_of in self.corpus.by_scope(rows)
            for seq, candidate in candidates.candidates(
                self.tx, self.scopes[part], list(row_of), self._model(part), probes.get(part)
            )
        }

    def read_ties(self, seeds: list[int]) -> list[Tie]:
        ties, corpus = [], self.corpus
        for part, row_of in corpus.by_scope(seeds):
            found = graph.ties(self.tx, self.scopes[part].id, list(row_of))
            rows = corpus.find(part, [tie.row for tie in found])
            ties += [
                tie._replace(seed=row_of[tie.seed], row=rows[tie.row])
                for tie in found
                if tie.row in rows and corpus.eligible[rows[tie.row]]
            ]
        return ties

    def read_closeness(self) -> dict[str, Scores]:
        """By cue, and then by row."""
        corpus, given = self.corpus, self.request
        closeness: dict[str, Scores] = {name: np.zeros(corpus.size) for name in given.cue_weights}
        for part, scope in enumerate(self.scopes):
            for name, seqs, values in _measured(self.tx, scope.id, given):
                rows = corpus.find(part, seqs)
                for seq, value in zip(seqs, values, strict=True):
                    if seq in rows:
                        closeness[name][rows[seq]] = value
        if given.around:
            closeness["around"] = cues.to_time(given.around, corpus.outlines)
        return closeness

    def read_results(self, rows: list[int], *, marks: bool) -> Results:
        """The memories at some rows, and those that they are in conflict with."""
        corpus, pairs = self.corpus, []
        claims = [] if self.selection.looks_back else [r for r in rows if not corpus.is_turn[r]]
        for part, row_of in corpus.by_scope(claims):
            found = conflicts.open_pairs(self.tx, self.scopes[part].id, list(row_of))
            row_of = corpus.find(part, [seq for pair in found for seq in pair])
            pairs += [(row_of[a], row_of[b]) for a, b in found if a in row_of and b in row_of]
        read = self.read_rows([*rows, *(row for pair in pairs for row in pair)])
        if marks:
            self.read_marks(read, SURELY_OUTDATES)
        lifts = self.query.is_about_now and not self.request.cue_weights
        return Results.of(read, pairs, corpus.eligible, self.marks if lifts else {})

    def read_marks(
        self, read: dict[int, Memory], least: float, others: Iterable[Memory] = ()
    ) -> None:
        """On some memories by row, and on others. `read` gains successors from a chance on."""
        parts = {scope.id: part for part, scope in enumerate(self.scopes)}
        for _ in range(_MOST_GENERATIONS):
            new = [memory for memory in read.values() if memory.id not in self.marks]
            ids = {memory.id for memory in chain(new, others)} - self.marks.keys()
            self.marks |= dict.fromkeys(ids, ()) | outdated.marks(self.tx, ids, self.selection)
            later = [
                row
                for memory in new
                for mark in self.marks[memory.id]
                if mark.chance >= least
                for row in self.corpus.find(
                    parts[memory.scope_id], [s.seq for s in mark.successors]
                ).values()
            ]
            read |= self.read_rows([row for row in later if row not in read])

    def read_beside(self, wanted: Mapping[int, Sides], read: dict[int, Memory]) -> Neighbours:
        """The turns just before and after some rows. `read` gains them."""
        beside = self.corpus.beside(wanted)
        read |= self.read_rows([row for rows in beside.values() for row in rows if row not in read])
        return {row: [read[r] for r in rows if r in read] for row, rows in beside.items()}

    def read_rows(self, rows: list[int]) -> dict[int, Memory]:
        if not rows:
            return {}
        is_present = not self.selection.looks_back
        return {
            row_of[memory.seq]: memory
            for part, row_of in self.corpus.by_scope(rows)
            for memory in memories.by_seqs(
                self.tx, self.scopes[part].id, [*row_of], current=is_present
            )
        }

    def _embed(self, text: str) -> list[Vectors | None]:
        by_model: dict[Embedder | None, Vectors] = {}
        try:
            by_model = {e: e.embed_query(text) for e in set(self._embedders) if e}
        except Unavailable as error:
            log.warning("%s Recall runs on keywords.", error)
            self.degraded = True
        return [by_model.get(embedder) for embedder in self._embedders]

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
