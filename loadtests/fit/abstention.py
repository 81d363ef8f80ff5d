"""Fitting the rules that decide whether a scope holds an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from app.domain.recall import abstention
from app.domain.recall.weights import Kind, Mode, Weights
from loadtests.fit.cases import Case, importance
from loadtests.fit.logistic import AGAINST, FOR, FREE, Bounds, logistic

_WORDS = (
    dict.fromkeys(("bias", "terms"), FREE)
    | dict.fromkeys(("known", "least_known", "context", "rare_matches", "proximity"), FOR)
    | dict.fromkeys(("stranger", "small_size", "medium_size", "large_size"), AGAINST)
)
_BOUNDS: dict[Mode, dict[str, Bounds]] = {
    "keywords_only": _WORDS,
    "with_vectors": _WORDS | dict.fromkeys(("cosine", "pointed_cosine", "words_and_meaning"), FOR),
}
_COVERAGE_IN_REACH = 0.25
_SHRINKAGE = 2e-4
_FALSE_REFUSALS: dict[Kind, float] = {"turn": 0.024, "fact": 0.022}
"""The share of answerable questions that each rule gives up. It leaves room under 3%."""
_FALSE_REFUSALS_AMONG_TURNS = 0.055
"""Of questions on facts. Nearly all are among those asked in other words, and stay under 10%."""


@dataclass(frozen=True)
class Example:
    case: Case
    mode: Mode
    measures: dict[Kind, dict[str, float]]
    """Empty when there was no candidate."""
    is_beyond_doubt: bool
    is_in_reach: bool
    """False for a fact that is asked for in other words, when there are no vectors."""


def example(case: Case, weights: Weights) -> Example:
    search = case.search(weights)
    signals, mode = search.signals, abstention.mode(search.trust)
    if not case.rank(search).results:
        return Example(case, mode, {}, False, False)
    evidence = np.isin(case.scope.seqs(signals.rows), case.question.evidence)
    is_worded_alike = signals.values["coverage"] >= _COVERAGE_IN_REACH
    return Example(
        case,
        mode,
        abstention.measures(signals),
        abstention.is_beyond_doubt(signals),
        mode == "with_vectors"
        or not evidence.any()
        or bool((evidence & (is_worded_alike | signals.is_turn)).any()),
    )


def fit(examples: Sequence[Example]) -> dict[str, Any]:
    rules = {
        kind: {mode: _rule(examples, kind, mode) for mode in _BOUNDS} for kind in get_args(Kind)
    }
    facts = rules["fact"]["with_vectors"]
    facts["among_turns"] = -_mixed_cut(examples, facts, rules["turn"]["with_vectors"])
    return rules


def refuses(example: Example, weights: Weights) -> bool:
    passes = abstention.passes(example.measures, example.mode, weights)
    return not (example.is_beyond_doubt or passes)


def _rule(examples: Sequence[Example], kind: Kind, mode: Mode) -> dict[str, float]:
    own = [e for e in examples if list(e.measures) == [kind] and e.mode == mode and e.is_in_reach]
    bounds = _BOUNDS[mode]
    features = np.array([[e.measures[kind][name] for name in bounds] for e in own])
    answerable = np.array([bool(e.case.question.evidence) for e in own])
    doubtful = np.array([not e.is_beyond_doubt for e in own])
    counts_for = importance([e.case for e in own])
    fitted = logistic(features, answerable, counts_for * doubtful, [*bounds.values()], _SHRINKAGE)

    odds = np.where(doubtful, features @ fitted, np.inf)[answerable]
    cut = np.quantile(
        odds, _FALSE_REFUSALS[kind], weights=counts_for[answerable], method="inverted_cdf"
    )
    rule = dict(zip(bounds, fitted, strict=True))
    rule["bias"] -= float(cut)
    return {name: round(weight, 2) for name, weight in rule.items() if round(weight, 2)}


def _mixed_cut(
    examples: Sequence[Example], facts: dict[str, float], turns: dict[str, float]
) -> float:
    def odds(e: Example) -> float:
        is_safe = e.is_beyond_doubt or abstention.odds(turns, e.measures["turn"]) >= 0
        return np.inf if is_safe else abstention.odds(facts, e.measures["fact"])

    mixed = (e for e in examples if len(e.measures) == 2 and e.mode == "with_vectors")
    answerable = [odds(e) for e in mixed if e.case.question.evidence]
    return round(max(float(np.quantile(answerable, _FALSE_REFUSALS_AMONG_TURNS)), 0), 2)
