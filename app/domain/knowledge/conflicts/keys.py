"""Index keys for a claim, chosen so that the claims it could conflict with have one of them too."""

from collections.abc import Iterator

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.categories import ruled_out_by, with_categories
from app.domain.knowledge.conflicts.claims import Claim
from app.domain.knowledge.conflicts.naming import ONLY_ONE
from app.domain.knowledge.conflicts.overlap import SHORTEST_ROOT
from app.domain.knowledge.conflicts.stems import Stems

_MOST_WORDS = 3
_MOST_KINDS = 3


def keys(claim: Claim) -> Iterator[str]:
    """The most specific first, since a long text keeps only a few of each claim's."""
    for fact in claim.facts:
        yield _spell(fact.attribute)
    whose = _spell(claim.about) or "user"
    yield from _quantity_keys(claim)
    yield from _matter_keys(claim)
    yield _spell(claim.about | claim.said - grammar.LIGHT_VERBS)
    for word in sorted(with_categories(claim.said) | ruled_out_by(claim.said), key=_rarest_first):
        yield f"{whose}: {word}"
    if claim.about and claim.said:
        yield whose  # For what is said in other words altogether, as opposites are.


def _matter_keys(claim: Claim) -> Iterator[str]:
    """Single words, by their root, for a claim that gives a value in some other phrasing."""
    if claim.named or claim.facts or claim.words & ONLY_ONE:
        values = claim.named.union(*(fact.value for fact in claim.facts))
        words = sorted(claim.frame - values, key=lambda w: (w not in ONLY_ONE, _rarest_first(w)))
        yield from (f"{word[:SHORTEST_ROOT]}: value" for word in words[:_MOST_WORDS])


def _quantity_keys(claim: Claim) -> Iterator[str]:
    """The whole frame, then its words singly, for a claim that has a word more or less."""
    kinds = sorted({quantity.kind for quantity in claim.quantities})
    singly = sorted(claim.frame, key=lambda word: (word not in claim.about, word))[:_MOST_WORDS]
    for frame in (_spell(claim.frame) or "user", *singly):
        for kind in kinds[:_MOST_KINDS]:
            yield f"{frame}: {kind}"


def _spell(stems: Stems) -> str:
    return " ".join(sorted(stems))


def _rarest_first(word: str) -> tuple[bool, int, str]:
    return word in grammar.LIGHT_VERBS, -len(word), word
