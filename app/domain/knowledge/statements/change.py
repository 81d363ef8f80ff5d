"""Deciding that a later statement leaves an earlier one no longer true."""

from collections.abc import Iterator

import numpy as np

from app.domain.index.records import Records
from app.domain.index.statements import TOPICS
from app.domain.knowledge.statements.heads import Heads, closeness
from app.domain.learning.network import Matrix, sigmoid
from app.domain.text.topics import topic_words

_RIVALS = 6
_LEAST_CLOSENESS = 0.5
_WORTH_CHECKING = 0.1
_ONE_VALUE = list(
    map(TOPICS.index, ("location", "job", "partner", "vehicle", "phone", "diet", "age", "name"))
)


def rivals(heads: Heads, known: Records, new: Records) -> Iterator[tuple[np.void, np.void, float]]:
    """An earlier statement, a later one, and the chance that it replaces it.

    Each new one is compared with the closest few that the same person made, before it or after.
    """
    near = closeness(new, known)
    near *= (new["who"][:, None] == known["who"]) & (new["seq"][:, None] != known["seq"])
    is_old = ~np.isin(known["seq"], new["seq"])
    for b, line in zip(new, near, strict=True):
        is_before = (known["time"] < b["time"]) | (
            (known["time"] == b["time"]) & (known["seq"] < b["seq"])
        )
        # A later one that is new too will look back by itself.
        for side, is_earlier in ((is_before, True), (~is_before & is_old, False)):
            places = np.flatnonzero(side & (line > _LEAST_CLOSENESS))
            others = known[places[np.argsort(-line[places])[:_RIVALS]]]
            own = np.repeat(b, len(others))
            earlier, later = (others, own) if is_earlier else (own, others)
            chances = _chances(heads, earlier, later) if len(others) else np.zeros(0)
            for n in np.flatnonzero(chances > _WORTH_CHECKING):
                yield earlier[n], later[n], float(chances[n])


def reconsidered(chance: float, earlier: str, later: str, verdict: Matrix) -> float:
    """`verdict` has an entailment model's log-odds of contradiction, and of entailment.

    It finds contradictions between any two sentences, so it counts most where they share a word.
    """
    contradiction, entailment = verdict
    is_shared = not topic_words(earlier).keys().isdisjoint(topic_words(later))
    shift = 0.45 * (contradiction - 0.5) if is_shared else 0.2 * (contradiction - 3)
    odds = np.log((chance + 1e-3) / (1.001 - chance)) + shift - 0.5 * max(entailment, 0)
    return float(sigmoid(odds))


def _chances(heads: Heads, earlier: Records, later: Records) -> Matrix:
    # A passing remark is weak grounds for doubting another, and is itself not worth doubting.
    odds = np.exp(heads.replaces(earlier, later).clip(-20, 20)) * (later["lasting"] / 255)
    odds *= np.sqrt(earlier["lasting"] / 255) * _grounds(earlier, later)
    # One remark seldom replaces several, so the likelier ones take from the rest.
    return np.asarray(odds / (odds + (1 + odds.sum() - odds) ** 0.5))


def _grounds(earlier: Records, later: Records) -> Matrix:
    """From 0 to 1. To be alike is not enough: most facts have neighbours that hold too."""
    shared = np.minimum(earlier["topics"], later["topics"])[:, _ONE_VALUE].max(axis=1)
    has_one_value = (shared > 100) & (np.maximum(earlier["other"], later["other"]) < 128)
    # Two reports of one event both sound like news.
    is_news = later["change"] / 255 * (1 - earlier["change"] / 255) ** 2
    liking = np.minimum(earlier["preference"], later["preference"]) / 255
    is_reversed = abs(earlier["dislike"] / 255 - later["dislike"] / 255) * liking
    is_denied = earlier["negated"] != later["negated"]
    best = np.max([has_one_value, is_news, is_reversed, is_denied], axis=0)
    return np.asarray((2.5 * (best - 0.3)).clip(0, 1))
