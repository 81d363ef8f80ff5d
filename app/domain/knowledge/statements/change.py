"""Deciding that a later statement leaves an earlier one no longer true."""

from collections.abc import Iterator

import numpy as np
import regex
from numpy.typing import NDArray

from app.domain.index.records import Records
from app.domain.index.statements import MAY_OUTDATE, OUTDATES, topics_of
from app.domain.knowledge.statements.clauses import is_negated
from app.domain.knowledge.statements.heads import Heads, closeness
from app.domain.knowledge.statements.statement import Said
from app.domain.learning.network import Matrix, sigmoid
from app.domain.text.stopwords import STOP_WORDS
from app.domain.text.terms import terms

_RIVALS = 6
_LEAST_CLOSENESS = 0.45
_WORTH_CHECKING = 0.001
_DOUBTED = (MAY_OUTDATE + OUTDATES) / 2
_HEALTH = ("allergy", "medication")
_NAME_LETTERS = 6
_ENDS = regex.compile(r"\b(?:instead|(?:switch|swap|stopp|replac|chang)(?:ed|ing)|off)\b", regex.I)
_NUMBERED = regex.compile(r"(?:(?:the|my|our) )?(?P<thing>\p{L}+)[ #-]*(?P<number>\d\S*) \S")


def rivals(
    heads: Heads, known: Records, new: Records, will_check: bool
) -> Iterator[tuple[np.void, np.void, float]]:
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
            others = known[closest(line, side)]
            own = np.repeat(b, len(others))
            earlier, later = (others, own) if is_earlier else (own, others)
            chances = _chances(heads, earlier, later) if len(others) else np.zeros(0)
            for n in np.flatnonzero(chances >= (_WORTH_CHECKING if will_check else MAY_OUTDATE)):
                yield earlier[n], later[n], float(chances[n])


def closest(line: Matrix, among: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The places of the few that are worth comparing."""
    places = np.flatnonzero(among & (line > _LEAST_CLOSENESS))
    return places[np.argsort(-line[places])[:_RIVALS]]


def reconsidered(chance: float, verdict: float) -> float:
    """`verdict` is the entailment model's, in log-odds."""
    odds = np.log((chance**0.5 + 1e-3) / (1.001 - chance**0.5))
    return float(sigmoid(0.2 + 0.8 * odds + 0.57 * verdict))


def ceiling(earlier: Said, later: Said) -> float:
    """The most that the chance may be, whatever the models say."""
    if _are_numbered_apart(earlier.text, later.text):
        return 0
    if earlier.memory.status == "verified" != later.memory.status:
        return _DOUBTED
    # Allergies and medicines add up, and to lose one does harm.
    if topics_of(earlier.record)[0] in _HEALTH:
        a, b = ({term.text for term in terms(one.text)} for one in (earlier, later))
        names_it = any(len(word) >= _NAME_LETTERS for word in a & b)
        return 1 if names_it or is_negated(later.text) or _ENDS.search(later.text) else _DOUBTED
    return 1


def _are_numbered_apart(earlier: str, later: str) -> bool:
    """Locker 9 is not locker 10, however alike the rest is."""
    a, b = (_NUMBERED.match(text.lower()) for text in (earlier, later))
    if not (a and b) or a["thing"] in STOP_WORDS:
        return False
    return a["thing"] == b["thing"] and a["number"] != b["number"]


def _chances(heads: Heads, earlier: Records, later: Records) -> Matrix:
    # A passing remark is weak grounds for doubting another, and is itself not worth doubting.
    lasts = later["lasting"] / 255 * np.sqrt(earlier["lasting"] / 255)
    # The head takes most remarks on the same subject for half a change, until the words are read.
    return np.asarray((heads.replaces(earlier, later) * lasts) ** 2)
