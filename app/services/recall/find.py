"""Finding the memories that matter for a question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from app.domain.context.request import Neighbours
from app.domain.index.records import passage
from app.domain.memory import Memory
from app.domain.recall import finishing, ties
from app.domain.recall.abstention import Abstention
from app.domain.recall.cues import add_cues
from app.domain.recall.presets import PRESETS
from app.domain.recall.query import understand
from app.domain.recall.ranking import Ranked, Ranking, Search, leading
from app.domain.recall.request import Question
from app.domain.recall.signals import vector_trust
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.domain.text.redaction import Redactor
from app.repository.tenancy import scopes
from app.services.recall.scope_reader import ScopeReader
from app.services.runtime import Runtime

_RIVALS_CONSIDERED = 5


@dataclass(frozen=True)
class Found:
    now: datetime
    scopes: Sequence[Scope] = ()
    """Those that exist, in the order asked."""
    query: str = ""
    """As the policies mask it."""
    results: Sequence[tuple[Ranked, Memory]] = ()
    abstained: Abstention | None = None
    rivals: Mapping[UUID, list[UUID]] = field(default_factory=dict)
    neighbours: Neighbours = field(default_factory=dict)
    degraded: bool = False

    @property
    def memories(self) -> list[Memory]:
        return [memory for _, memory in self.results]


def find(
    runtime: Runtime, caller: Caller, request: Question, limit: int, *, neighbours: bool = False
) -> Found:
    """Read the index while embedding the query, shortlist, read the shortlist, and rank."""
    for name in request.scopes:
        caller.require("read", name)
    runtime.limits.check_query(request.query or "")
    models, preset = runtime.models, PRESETS[request.preset].with_priors(request.weights)
    reader, now = ScopeReader(models, request.selection()), request.now or datetime.now(UTC)
    nothing = Found(now, abstained="no_candidates" if request.abstain else None)
    stage = runtime.traces.stage
    with stage("index"), runtime.database.searching(caller.tenant_id) as tx:
        asked = sorted(scopes.find(tx, request.scopes), key=lambda s: request.scopes.index(s.name))
        if not asked:
            return nothing
        # The query may go to a model's endpoint, so it is masked as a memory is.
        text = Redactor({kind for s in asked for kind in s.policy.redact}).text(request.query or "")
        reader.open(asked, with_vectors=preset.uses_vectors and bool(text))
        embedded = runtime.head_start.begin(tuple(s.id for s in asked), text, reader.embed)
        zone = ZoneInfo(request.timezone or asked[0].policy.timezone)
        query = understand(text, now, zone, models.lexicon)
        corpus = reader.read_corpus(tx, query)
    nothing = replace(nothing, scopes=asked, query=text)
    if not corpus.eligible.any():
        return nothing

    query, ranking = query.among(corpus), Ranking([], "no_candidates")
    depth = max(limit, finishing.RERANKED * request.rerank, _RIVALS_CONSIDERED)
    if text:
        trust = preset.vector_trust or vector_trust(query, corpus, reader.is_multilingual)
        with stage("embed"):
            vectors = embedded(query.text, query.speakers) if trust else [None] * len(asked)
        with stage("shortlist"):
            search = Search(query, corpus, vectors, trust, models.weights, preset, depth)
            shortlist = search.shortlist()
    nothing = replace(nothing, degraded=reader.degraded)

    with stage("rank"), runtime.database.searching(caller.tenant_id) as tx:
        if text:
            ranking = search.rank(reader.read_candidates(tx, search, shortlist), now)
        ranked, is_matched = ranking.results, False
        if seeds := ties.seeds(ranked, query, corpus):
            ranked = ties.follow(
                ranked, reader.read_ties(tx, corpus, seeds), query, models.weights.graph
            )
        if weights := request.cue_weights:
            closeness = reader.read_closeness(tx, corpus, request)
            ranked, is_matched = add_cues(ranked, closeness, weights, corpus.eligible, depth)
        if ranking.doubt and request.abstain and not is_matched:
            return replace(nothing, abstained=ranking.doubt)
        rows = [result.row for result in leading(ranked, depth)]
        beside = corpus.beside(rows) if neighbours else {}
        read = reader.read_results(
            tx,
            corpus,
            [*rows, *(row for pair in beside.values() for row in pair if row is not None)],
        )
    if not (ranked := [result for result in ranked[: len(rows)] if result.row in read.memories]):
        return nothing

    if request.rerank and text:
        best = (read.memories[result.row] for result in ranked[: finishing.RERANKED])
        texts = [finishing.excerpt(passage(memory), query) for memory in best]
        with stage("rerank"):
            ranked = finishing.rerank(ranked, models.reranker().log_odds(text, texts))
    ranked = finishing.later_claims_first(ranked, read.conflicts)
    results = finishing.parents_first([(result, read.memories[result.row]) for result in ranked])
    if request.single_answer and request.abstain and finishing.is_ambiguous(results):
        return replace(nothing, abstained="ambiguous")
    return replace(
        nothing,
        abstained=None,
        results=results[: 1 if request.single_answer else limit],
        rivals=read.rivals,
        neighbours={
            read.memories[row].id: (read.at(before), read.at(after))
            for row, (before, after) in beside.items()
            if row in read.memories
        },
    )
