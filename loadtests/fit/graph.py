"""Fits the weights of the graph signal, given the others, and prints what it gains."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np

from app import startup
from app.domain.recall import ties
from app.domain.recall.ranking import Ranking
from app.domain.recall.weights import GraphWeights, Weights
from app.inference.ranking_data import WEIGHTS_FILE, load_weights
from app.settings import DEFAULT_EMBEDDING_MODEL, Settings
from loadtests.conversations import read_conversations
from loadtests.fit.cases import Case, cases
from loadtests.fit.sets import FOLDS, LabelledSet
from loadtests.fit.vectors import KeptEmbedder
from loadtests.measures import HEADINGS, Measures, average, measure, print_row

_DATA = Path(__file__).parents[1] / "data"
_STEPS = (0, 1, 2, 3, 4, 6, 8, 12)
# No set has links of another kind, so they count half as much as a cause does.
_GRID = [GraphWeights(entity=e, link=c / 2, cause=c) for e, c in product(_STEPS, _STEPS)]


def fit(weights: Weights, embedder: KeptEmbedder) -> GraphWeights:
    """One-step questions count as much as the others, so that a gain for those is no loss here."""
    sets = [
        LabelledSet(name, read_conversations(_DATA / f"{name}.jsonl"), 1, None)
        for name in ("two_step", "facts")
    ]
    asked = [case for case in cases(sets, embedder) if case.question.evidence]
    measured = [_at_each_point(case, weights) for case in asked]
    merit = np.array(
        [[m.recall_at_5 + m.recall_at_10 + m.first_place for m in own] for own in measured]
    )
    folds = np.array([case.fold for case in asked])
    held_out = [int(merit[folds != fold].mean(axis=0).argmax()) for fold in range(FOLDS)]

    def group(case: Case) -> str:
        return case.question.category if case.group == "two_step" else case.group

    print_row("\nThe graph, held out", HEADINGS)
    for name in dict.fromkeys(map(group, asked)):
        own = [
            (case, row) for case, row in zip(asked, measured, strict=True) if group(case) == name
        ]
        print_row(f"{name} ({len(own)}), without", average([row[0] for _, row in own]))
        print_row("  with", average([row[held_out[case.fold]] for case, row in own]))
    return _GRID[int(merit.mean(axis=0).argmax())]


def _at_each_point(case: Case, weights: Weights) -> Sequence[Measures]:
    search = case.search(weights)
    query, results = search.signals.query, case.rank(search).results
    found = case.scope.ties(
        ties.seeds(results, query, search.signals.corpus), case.conversation.links
    )
    rankings = (ties.follow(Ranking(results, None), found, query, point).results for point in _GRID)
    turns, evidence = case.conversation.turns, case.question.evidence
    return [measure(turns, evidence, case.scope.seqs([r.row for r in own])) for own in rankings]


def main() -> None:
    settings = Settings(embedding_model=DEFAULT_EMBEDDING_MODEL, embedding_url=None)
    model = startup.load_models(settings).embedder
    assert model is not None
    weights, embedder = load_weights(WEIGHTS_FILE), KeptEmbedder(model, settings.cache_dir)
    fitted = weights.model_copy(update={"graph": fit(weights, embedder)})
    embedder.save()
    WEIGHTS_FILE.write_text(fitted.model_dump_json(indent=2) + "\n")


if __name__ == "__main__":
    main()
