"""Finding the memories that matter for a question: read, rank, finish."""

from app.domain.index.records import passage
from app.domain.recall import finishing, ties
from app.domain.recall.cues import add_cues
from app.domain.recall.finishing import Found
from app.domain.recall.parts import merged
from app.domain.recall.ranking import Ranking, Search
from app.domain.recall.signals import vector_trust
from app.services.recall.scope_reader import ScopeReader

_RIVALS_CONSIDERED = 5


def find(
    reader: ScopeReader, limit: int, *, within: float = float("inf"), marks: bool = True
) -> Found:
    """Results further behind the best than `within`, in log-odds, are not even read.

    Without `marks`, what is outdated is left to the caller.
    """
    request, models, stage = reader.request, reader.runtime.models, reader.runtime.traces.stage
    depth = max(limit, finishing.RERANKED * request.rerank, _RIVALS_CONSIDERED)

    with stage("index"):
        corpus = reader.read_index()

    query = reader.queries[0]
    ranking = (
        _rank(reader, depth)
        if query.text and corpus.eligible.any()
        else Ranking([], "no_candidates")
    )
    if seeds := ties.seeds(ranking.results, query, corpus):
        ranking = ties.follow(ranking, reader.read_ties(seeds), query, models.weights.graph)
    if weights := request.cue_weights:
        ranking = add_cues(ranking, reader.read_closeness(), weights, corpus.eligible, depth)

    reader.ranking, doubt = ranking, ranking.doubt if request.abstain else None
    best = [] if doubt else ranking.leading(depth, float("inf") if request.rerank else within)
    read = reader.read_results([result.row for result in best], marks=marks)
    ranked = [result for result in best if result.row in read.memories]
    if request.rerank and query.text and ranked:
        memories = (read.memories[result.row] for result in ranked[: finishing.RERANKED])
        texts = [passage(m, m.content[slice(*reader.passage_of(m))]) for m in memories]
        reader.release()
        with stage("rerank"):
            ranked = finishing.rerank(ranked, models.reranker().log_odds(reader.text, texts))
    return finishing.finish(ranked, read, doubt, request, limit, models.weights)


def _rank(reader: ScopeReader, depth: int) -> Ranking:
    corpus, preset, stage = reader.corpus, reader.preset, reader.runtime.traces.stage
    trusts = [
        preset.vector_trust or vector_trust(query, corpus, reader.is_multilingual)
        for query in reader.queries
    ]
    with stage("embed"):
        reader.embed_parts(n for n, trust in enumerate(trusts) if trust)
    rankings, weights = [], reader.runtime.models.weights
    for query, vectors, trust in zip(reader.queries, reader.vectors, trusts, strict=True):
        with stage("shortlist"):
            search = Search(query, corpus, vectors, trust, weights, preset, depth)
            shortlist = search.shortlist()
        with stage("rank"):
            rankings.append(search.rank(reader.read_candidates(search, shortlist), reader.now))
        reader.searches.append(search)
    return merged(reader.parts, rankings)
