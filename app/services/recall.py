"""Finding the memories that matter for a query."""

from datetime import UTC, datetime
from uuid import uuid4

import numpy as np

from app.domain.access import Caller
from app.domain.ranking import model
from app.domain.ranking.candidate import Candidate
from app.domain.ranking.corpus import Corpus
from app.domain.recall import RecallRequest, Recollection, Result
from app.domain.text.hashing import hash64
from app.domain.text.terms import terms
from app.domain.view import view
from app.repository import memories, scopes, search
from app.services.runtime import Runtime

_SHORTLIST = 50


def recall(runtime: Runtime, caller: Caller, request: RecallRequest) -> Recollection:
    for name in request.scopes:
        caller.require("read", name)
    runtime.limits.check_query(request.query)
    selection = request.selection()
    now = request.now or datetime.now(UTC)
    wanted = {hash64(term.text) for term in terms(request.query)}
    nothing = Recollection(
        recall_id=uuid4(), results=[], abstained="no_candidates" if request.abstain else None
    )

    with runtime.database.tenant(caller.tenant_id) as tx:
        found = scopes.find(tx, request.scopes)
        embedders = [runtime.models.embedder_for(scope.active_model) for scope in found]
        corpus = Corpus(
            [
                search.read_index(
                    tx, scope.id, wanted, embedder.name if embedder else None, selection
                )
                for scope, embedder in zip(found, embedders, strict=True)
            ]
        )
    if not corpus.eligible.any():
        return nothing

    queries = [e.embed_query(request.query) if e else None for e in embedders]
    keywords, similarity = model.bm25(corpus, wanted), corpus.rough_similarity(queries)
    shortlist = model.shortlist(corpus, keywords, similarity, max(_SHORTLIST, request.limit))

    with runtime.database.tenant(caller.tenant_id) as tx:
        candidates: dict[int, Candidate] = {}
        for part, rows, seqs in corpus.by_scope(shortlist):
            details = search.candidates(tx, found[part].id, seqs)
            candidates |= {r: details[s] for r, s in zip(rows, seqs, strict=True) if s in details}
            if (embedder := embedders[part]) and (query := queries[part]) is not None:
                exact = search.similarities(tx, found[part].id, seqs, embedder.name, query)
                similarity[rows] = [exact.get(seq, 0) for seq in seqs]
        ranked = model.rank(corpus, keywords, similarity, candidates, now)[: request.limit]
        by_row = {}
        for part, rows, seqs in corpus.by_scope(np.array([item.row for item in ranked], int)):
            row_of = dict(zip(seqs, rows, strict=True))
            current = not selection.looks_back
            for memory in memories.by_seqs(tx, found[part].id, seqs, current=current):
                by_row[row_of[memory.seq]] = memory

    if request.reinforce and not selection.looks_back:
        runtime.reinforcer.note(caller.tenant_id, by_row.values())
    results = [
        Result(
            memory=view(by_row[item.row], now),
            score=item.score,
            signals=item.signals if request.explain else None,
        )
        for item in ranked
        if item.row in by_row
    ]
    return Recollection(recall_id=uuid4(), results=results) if results else nothing
