"""When one claim denies another or says its opposite. Each rule is symmetric."""

from collections.abc import Callable

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.categories import CONSUMING, ruled_out_by, with_categories
from app.domain.knowledge.conflicts.claims import Claim
from app.domain.knowledge.conflicts.opposites import are_opposite
from app.domain.knowledge.conflicts.overlap import is_covered
from app.domain.knowledge.conflicts.stems import Stems, stemmed

Rule = Callable[[Claim, Claim], bool]

_EMPHASIS = stemmed("always often lot much anything anyone anybody kind sort thing able daily")
_IMPLIED_BY_USE = stemmed("eat drink")


def denies(a: Claim, b: Claim) -> bool:
    """Only what the other covers: "no coffee after six" leaves room for coffee."""
    if a.clause.is_negated == b.clause.is_negated:
        return not a.clause.is_negated and (_breaks_diet(a, b) or _breaks_diet(b, a))
    denial, assertion = (a, b) if a.clause.is_negated else (b, a)
    if a.clause.is_past != b.clause.is_past and (denial.clause.is_past or denial.clause.is_change):
        return False
    if any(fact in assertion.facts for fact in denial.facts):
        return True
    if assertion.clause.is_past and not denial.clause.is_past and not _is_perfect(denial):
        return False
    denied = _gist(denial) or denial.said
    if denial.about != assertion.about:
        # The same words in another order, as in the passive, and no one else is meant.
        is_same = is_covered(assertion.about, denial.words) or not assertion.about
        whole = denial.about | denied
        return is_same and len(whole) > 1 and is_covered(whole, with_categories(assertion.words))
    if assertion.said & _IMPLIED_BY_USE or _is_perfect(assertion):  # One "has" wine too.
        denied = denied - _IMPLIED_BY_USE or denied
    return bool(denied) and is_covered(denied, with_categories(assertion.said))


def says_the_opposite(a: Claim, b: Claim) -> bool:
    if a.clause.is_negated or b.clause.is_negated or a.clause.is_past != b.clause.is_past:
        return False
    if a.about != b.about and not (a.about <= b.said or b.about <= a.said):
        return False
    only_a, only_b = a.about | a.said, b.about | b.said
    only_a, only_b = only_a - only_b, only_b - only_a
    pairs = [(x, y) for x in only_a for y in only_b if are_opposite(x, y)]
    if len({x for x, _ in pairs}) != 1 and len({y for _, y in pairs}) != 1:
        return False  # Two reversals agree: "likes it hot" and "hates it cold".
    unused = grammar.LIGHT_VERBS | _EMPHASIS | _IMPLIED_BY_USE | {s for p in pairs for s in p}
    return is_covered(only_a - unused, b.words) or is_covered(only_b - unused, a.words)


def _breaks_diet(diet: Claim, meal: Claim) -> bool:
    if diet.about != meal.about or diet.clause.is_past or meal.clause.is_past:
        return False
    is_diet = diet.clause.predicate.startswith(("am ", "is ", "became ")) and len(diet.said) < 3
    is_meal = meal.said & CONSUMING and not ruled_out_by(meal.said)
    return bool(is_diet and is_meal and ruled_out_by(diet.said) & with_categories(meal.said))


def _is_perfect(claim: Claim) -> bool:
    """As in "have never been", which denies the past too."""
    return claim.clause.predicate.startswith(("have ", "has "))


def _gist(claim: Claim) -> Stems:
    return claim.said - grammar.LIGHT_VERBS - _EMPHASIS
