"""Whether two statements conflict, and the topics under which to look for one that might."""

from dataclasses import dataclass
from itertools import chain, islice, product, zip_longest
from typing import Literal

from app.domain.knowledge.conflicts import rules, values
from app.domain.knowledge.conflicts.claims import claims
from app.domain.knowledge.conflicts.keys import keys
from app.domain.text.normalise import normalise

ConflictKind = Literal["value", "negation", "antonym"]

_MOST_TOPICS = 12
_RULES: dict[ConflictKind, rules.Rule] = {
    "negation": rules.denies,
    "antonym": rules.says_the_opposite,
    "value": values.gives_another_value,
}


@dataclass(frozen=True)
class Statement:
    text: str
    speaker: str | None = None
    """Who "I" is. Without one, it is the scope's user."""
    subject: str | None = None
    """Statements that are labelled with different subjects never conflict."""


def topics(statement: Statement) -> set[str]:
    """Conflicting statements share at least one. Claims take turns, so that each has its best."""
    turns = zip_longest(*map(keys, claims(statement.text, statement.speaker)))
    distinct = dict.fromkeys(filter(None, chain.from_iterable(turns)))
    return set(islice(distinct, _MOST_TOPICS))


def conflict(earlier: Statement, later: Statement) -> ConflictKind | None:
    if earlier.subject and later.subject and normalise(earlier.subject) != normalise(later.subject):
        return None
    old, new = claims(earlier.text, earlier.speaker), claims(later.text, later.speaker)
    # What both say is agreed, even where a text is at odds with itself.
    differing = product([c for c in old if c not in new], [c for c in new if c not in old])
    pairs = [pair for pair in differing if not values.may_be_one_place(*pair)]
    for kind, rule in _RULES.items():
        if any(rule(a, b) for a, b in pairs):
            return kind if topics(earlier) & topics(later) else None
    return None
