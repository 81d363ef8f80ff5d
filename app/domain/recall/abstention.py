"""Deciding that a scope holds no answer.

Ranking compares memories with each other, which cannot tell whether any is good. These measures
are absolute, so they mean the same among three memories as among a hundred thousand.
"""

import math
from typing import Literal

import numpy as np

from app.domain.recall.signals import Signals
from app.domain.recall.weights import Kind, Mode, Weights

Abstention = Literal["no_candidates", "low_alignment", "thin_evidence", "ambiguous"]

_ALIGNED_COSINE = 0.35
_SIZES = {"small_size": (3, 30), "medium_size": (30, 500), "large_size": (500, 3000)}
# Other languages have no related words here, and few a stemmer, so far less of a query matches.
_FOREIGN_COVERAGE = 0.2
_SIGNALS_USED = ("context", "proximity", "vector", "vector_window")
_MOST_TERMS_COUNTED = 12
_MOST_RARE_MATCHES_COUNTED = 4


def doubt(signals: Signals, trust: float, weights: Weights) -> Abstention | None:
    if not signals.query.terms:
        return "low_alignment"
    if is_beyond_doubt(signals) or passes(measures(signals), mode(trust), weights):
        return None
    is_far = mode(trust) == "with_vectors" and signals.cosines.max() < _ALIGNED_COSINE
    return "low_alignment" if is_far else "thin_evidence"


def passes(by_kind: dict[Kind, dict[str, float]], mode: Mode, weights: Weights) -> bool:
    """A scope holds no answer only if neither its turns nor its facts do."""
    rules = {kind: getattr(getattr(weights.abstention, kind), mode) for kind in by_kind}
    return any(odds(rules[kind], measured) >= 0 for kind, measured in by_kind.items())


def odds(rule: dict[str, float], measured: dict[str, float]) -> float:
    return sum(weight * measured[name] for name, weight in rule.items())


def mode(trust: float) -> Mode:
    return "with_vectors" if trust > 0.5 else "keywords_only"


def is_beyond_doubt(signals: Signals) -> bool:
    """One memory has every word or phrase of the query, or it asks for nothing in particular."""
    if signals.query.is_open:
        return not signals.query.spans or bool(signals.on_date.any())
    if signals.query.english_margin < 0 and signals.values["coverage"].max() >= _FOREIGN_COVERAGE:
        return True
    return any(signals.values[name].max() > 0.999 for name in ("coverage", "phrase", "identifier"))


def measures(signals: Signals) -> dict[Kind, dict[str, float]]:
    """For each kind of memory that anything ties to the query."""
    kinds: dict[Kind, bool] = {"turn": True, "fact": False}
    return {
        kind: _measures(signals, is_turn)
        for kind, is_turn in kinds.items()
        if (signals.has_evidence() & (signals.is_turn == is_turn)).any()
    }


def _measures(signals: Signals, is_turn: bool) -> dict[str, float]:
    query, wording, corpus = signals.query, signals.wording, signals.corpus
    own, of_kind = signals.is_turn == is_turn, corpus.is_turn == is_turn
    values = {name: signals.values[name][own] for name in _SIGNALS_USED}
    known = np.maximum(wording.known(of_kind), [term.is_date for term in query.terms])
    is_name = np.array([term.is_name for term in query.terms], bool)
    rare_terms = wording.idf.sum() / math.log1p(2 * corpus.size)
    count = int(np.count_nonzero(of_kind))
    measured = {
        "bias": 1,
        "terms": math.log1p(min(len(query.terms), _MOST_TERMS_COUNTED)),
        "known": wording.share @ known,
        "least_known": min(known, default=0),
        "stranger": (is_name & (known < 1)).any(),
        "context": values["context"].max(),
        "rare_matches": min(values["context"].max() * rare_terms, _MOST_RARE_MATCHES_COUNTED),
        "proximity": values["proximity"].max(),
        "cosine": signals.cosines[own].max(),
        "pointed_cosine": values["vector"].max(),
        "words_and_meaning": (
            values["vector"] + values["vector_window"] + 0.6 * values["context"]
        ).max(),
        # Turns answer much too, so beside them a fact has to do more to rule out a refusal.
        "among_turns": 0 if is_turn else min((corpus.size - count) / _SIZES["small_size"][1], 1),
        # The more memories there are, the better the best of them fits by chance.
        **{name: math.log(min(max(count, a), b) / a) for name, (a, b) in _SIZES.items()},
    }
    return {name: float(value) for name, value in measured.items()}
