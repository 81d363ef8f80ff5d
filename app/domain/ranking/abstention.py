"""Deciding that a scope holds no answer.

Ranking compares memories with each other, which cannot tell whether any is good. These measures
are absolute, so they mean the same among three memories as among a hundred thousand.
"""

import math
from typing import Literal

import numpy as np

from app.domain.ranking.signals import Signals
from app.domain.ranking.weights import Kind, Mode, Weights

Abstention = Literal["no_candidates", "low_alignment", "thin_evidence", "ambiguous"]

_ALIGNED_COSINE = 0.35
_SIZES = {"small_size": (3, 30), "medium_size": (30, 500), "large_size": (500, 3000)}
_MOST_TERMS_COUNTED = 12
_MOST_RARE_MATCHES_COUNTED = 4


def doubt(signals: Signals, trust: float, weights: Weights) -> Abstention | None:
    if is_beyond_doubt(signals) or passes(measures(signals), mode(trust), weights):
        return None
    is_far = mode(trust) == "with_vectors" and signals.cosines.max() < _ALIGNED_COSINE
    return "low_alignment" if is_far else "thin_evidence"


def passes(by_kind: dict[Kind, dict[str, float]], mode: Mode, weights: Weights) -> bool:
    """A scope holds no answer only if neither its turns nor its facts do."""
    for kind, measured in by_kind.items():
        rule = getattr(getattr(weights.abstention, kind), mode)
        if sum(weight * measured[name] for name, weight in rule.items()) >= 0:
            return True
    return False


def mode(trust: float) -> Mode:
    return "with_vectors" if trust > 0.5 else "keywords_only"


def is_beyond_doubt(signals: Signals) -> bool:
    """One memory has every word or phrase of the query, or it asks for nothing in particular."""
    if signals.query.is_open:
        return not signals.query.spans or bool(signals.on_date.any())
    return any(signals.values[name].max() > 0.999 for name in ("coverage", "phrase", "identifier"))


def measures(signals: Signals) -> dict[Kind, dict[str, float]]:
    """For each kind of memory that there is."""
    query, wording, values = signals.query, signals.wording, signals.values
    known = np.maximum(wording.known(), [term.is_date for term in query.terms])
    is_name = np.array([term.is_name for term in query.terms], bool)
    size, turns = signals.corpus.size, int(np.count_nonzero(signals.corpus.is_turn))
    of_query = {
        "bias": 1.0,
        "known": float(wording.share @ known),
        "least_known": float(known.min(initial=1)),
        "stranger": float((is_name & (wording.memories_with == 0)).any()),
        "terms": math.log1p(min(len(query.terms), _MOST_TERMS_COUNTED)),
    }
    rare_terms = float(wording.idf.sum()) / math.log1p(2 * size)
    together = values["vector"] + values["vector_window"] + 0.6 * values["context"]

    by_kind: dict[Kind, dict[str, float]] = {}
    kind: Kind
    for kind, own in (("turn", signals.is_turn), ("fact", ~signals.is_turn)):
        if own.any():
            context = float(values["context"][own].max())
            # The more memories there are, the better the best of them fits by chance.
            count = turns if kind == "turn" else size - turns
            by_kind[kind] = of_query | {
                **{name: math.log(min(max(count, a), b) / a) for name, (a, b) in _SIZES.items()},
                "context": context,
                "rare_matches": min(context * rare_terms, _MOST_RARE_MATCHES_COUNTED),
                "proximity": float(values["proximity"][own].max()),
                "cosine": float(signals.cosines[own].max()),
                "pointed_cosine": float(values["vector"][own].max()),
                "words_and_meaning": float(together[own].max()),
            }
    return by_kind
