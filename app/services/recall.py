"""Finding the memories that matter for a query."""

import logging
from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

import numpy as np

from app.domain.access import Caller
from app.domain.errors import Unavailable
from app.domain.index import Vectors, passage
from app.domain.memory import Memory
from app.domain.ranking import finishing
from app.domain.ranking.abstention import Abstention
from app.domain.ranking.candidate import Candidate
from app.domain.ranking.corpus import Corpus, Rows
from app.domain.ranking.explain import explain
from app.domain.ranking.presets import PRESETS
from app.domain.ranking.query import Query, understand
from app.domain.ranking.search import Ranked, Search
from app.domain.ranking.signals import vector_trust
from app.domain.recall import RecallRequest, Recollection, Result
from app.domain.scope import Scope
from app.domain.selection import Selection
from app.domain.view import view
from app.inference.embedder import Embedder
from app.repository import memories, scopes, search
from app.repository.database import Transaction
from app.services.runtime import Runtime

log = logging.getLogger(__name__)

_RIVALS_CONSIDERED = 5


def recall(runtime: Runtime, caller: Caller, request: RecallRequest) -> Recollection:
    """Read the index, embed the query, shortlist, read the shortlist, and rank."""
    for name in request.scopes:
        caller.require("read", name)
    runtime.limits.check_query(request.query)
    selection, models = request.selection(), runtime.models
    preset = PRESETS[request.preset].with_priors(request.weights)
    clock = datetime.now(UTC)
    now = request.now or clock

    with runtime.database.tenant(caller.tenant_id) as tx:
        found = sorted(scopes.find(tx, request.scopes), key=lambda s: request.scopes.index(s.name))
        if not found:
            return _nothing(request, "no_candidates")
        zone = ZoneInfo(request.timezone or found[0].policy.timezone)
        query = understand(request.query, now, zone, models.lexicon)
        model_names = [
            models.name_for(s.active_model) if preset.uses_vectors else None for s in found
        ]
        terms = query.wanted_terms
        corpus = Corpus(
            [
                search.read_index(tx, s.id, terms, m, selection)
                for s, m in zip(found, model_names, strict=True)
            ]
        )
    if not corpus.eligible.any():
        return _nothing(request, "no_candidates")

    query = query.among(corpus)
    embedders = [models.embedder_for(name) if name else None for name in model_names]
    multilingual = all(embedder.multilingual for embedder in embedders if embedder)
    trust = preset.vector_trust or vector_trust(query, corpus, multilingual)
    vectors, degraded = _embed(query, embedders if trust else [None] * len(found))
    depth = max(request.limit, finishing.RERANKED * request.rerank, _RIVALS_CONSIDERED)
    ranker = Search(query, corpus, vectors, trust, models.weights, preset, depth)
    shortlist = ranker.shortlist()

    with runtime.database.tenant(caller.tenant_id) as tx:
        ranking = ranker.rank(_candidates(tx, found, model_names, ranker, shortlist), now)
        if ranking.doubt and request.abstain:
            return _nothing(request, ranking.doubt, degraded)
        by_row = _memories(tx, found, corpus, ranking.results, selection)
    ranked = [result for result in ranking.results if result.row in by_row]
    if not ranked:
        return _nothing(request, "no_candidates", degraded)

    if request.rerank:
        best = ranked[: finishing.RERANKED]
        texts = [finishing.excerpt(passage(by_row[result.row]), query) for result in best]
        ranked = finishing.rerank(ranked, models.reranker().log_odds(request.query, texts))
    results = [(result, by_row[result.row]) for result in ranked]
    if request.single_answer and request.abstain and finishing.is_ambiguous(results):
        return _nothing(request, "ambiguous", degraded)
    results = results[: 1 if request.single_answer else request.limit]

    if request.reinforce and not selection.looks_back:
        runtime.reinforcer.note(caller.tenant_id, (memory for _, memory in results))
    return Recollection(
        recall_id=uuid4(),
        results=[
            Result(
                memory=view(memory, now),
                score=finishing.score(result, models.weights),
                signals=result.contributions if request.explain else None,
                explanation=explain(result) if request.explain else None,
            )
            for result, memory in results
        ],
        degraded=degraded,
    )


def _nothing(request: RecallRequest, reason: Abstention, degraded: bool = False) -> Recollection:
    abstained = reason if request.abstain else None
    return Recollection(recall_id=uuid4(), results=[], abstained=abstained, degraded=degraded)


def _embed(query: Query, embedders: Sequence[Embedder | None]) -> tuple[list[Vectors | None], bool]:
    """The query's vector for each scope, and whether the model failed to give it."""
    try:
        by_model = {e.name: e.embed_query(query.text) for e in filter(None, set(embedders))}
    except Unavailable as error:
        log.warning("%s Recall runs on keywords.", error)
        return [None] * len(embedders), True
    return [by_model[e.name] if e else None for e in embedders], False


def _candidates(
    tx: Transaction,
    found: Sequence[Scope],
    models: Sequence[str | None],
    ranker: Search,
    rows: Rows,
) -> dict[int, Candidate]:
    by_row = {}
    for part, row_of in ranker.signals.corpus.by_scope(rows):
        probe = ranker.signals.meaning.probes.get(part)
        for seq, candidate in search.candidates(
            tx, found[part].id, list(row_of), models[part], probe
        ):
            by_row[row_of[seq]] = candidate
    return by_row


def _memories(
    tx: Transaction,
    found: Sequence[Scope],
    corpus: Corpus,
    results: Sequence[Ranked],
    selection: Selection,
) -> dict[int, Memory]:
    """By row. What was erased or replaced since the index was read is missing."""
    return {
        row_of[memory.seq]: memory
        for part, row_of in corpus.by_scope(np.array([result.row for result in results], int))
        for memory in memories.by_seqs(
            tx, found[part].id, list(row_of), current=not selection.looks_back
        )
    }
