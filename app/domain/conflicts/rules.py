"""The ways in which two claims conflict. Each rule is symmetric."""

from collections.abc import Callable

import regex

from app.domain.conflicts import grammar
from app.domain.conflicts.categories import CONSUMING, ruled_out_by, with_categories
from app.domain.conflicts.claims import AGE, Claim, is_bare_number
from app.domain.conflicts.kinds import KIND_OF, ONE_TO_A_PERSON
from app.domain.conflicts.opposites import are_opposite
from app.domain.conflicts.quantities import CALENDAR
from app.domain.conflicts.stems import Stems, stem, stemmed, stems

Rule = Callable[[Claim, Claim], bool]

_RANKING = regex.compile(r"(?:prefers?|likes?) (.+?) (?:over|to|rather than|more than) (.+)")
_AN_EVENT = regex.compile(r"\S+ an? ")
_OTHER_END = stemmed("end close expire")
_EMPHASIS = stemmed("always often lot much anything kind sort thing able daily")
_IMPLIED_BY_USE = stemmed("eat drink")
_MOST_EXTRA_WORDS = 2


def gives_another_value(a: Claim, b: Claim) -> bool:
    if a.clause.is_negated or b.clause.is_negated or _adds_another(a) or _adds_another(b):
        return False
    return _facts_differ(a, b) or _quantities_differ(a, b) or _ranking_is_reversed(a, b)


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
        return denial.about | denied == assertion.about | _gist(assertion)
    return bool(denied) and denied <= with_categories(assertion.said)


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
    return not (only_a - unused and only_b - unused)


def _adds_another(claim: Claim) -> bool:
    return not {"also", "too", "another"}.isdisjoint(claim.clause.predicate.split())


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


def _facts_differ(a: Claim, b: Claim) -> bool:
    rivals = [(x, y) for x in a.facts for y in b.facts if x.attribute == y.attribute]
    return any(x.differs_from(y) for x, y in rivals)


def _ranking_is_reversed(a: Claim, b: Claim) -> bool:
    first, second = (_RANKING.fullmatch(claim.clause.predicate) for claim in (a, b))
    if not first or not second or a.about != b.about:
        return False
    a_high, a_low, b_high, b_low = (stems(s.split()) for s in (*first.groups(), *second.groups()))
    return bool((a_high - a_low) & (b_low - b_high) and (a_low - a_high) & (b_high - b_low))


def _quantities_differ(a: Claim, b: Claim) -> bool:
    kinds = _differing_kinds(a, b)
    if not kinds or not _same_frame(a, b) or not _same_occasion(a, b):
        return False
    if a.clause.is_change or b.clause.is_change:
        return True
    if len(kinds - CALENDAR) + bool(kinds & CALENDAR) > 1:
        return False  # "5 km on Monday" and "8 km on Friday" are two cases.
    if kinds <= CALENDAR and all(_AN_EVENT.match(claim.clause.predicate) for claim in (a, b)):
        return False
    if kinds.isdisjoint(KIND_OF.values()):
        return bool(a.frame or a.quantities & b.quantities)
    if kinds & {"weekday", "time of day", "season"} and a.clause.is_personal:
        return False  # A habit can have several days.
    has_purpose = all(c.frame - c.about or not c.clause.is_personal for c in (a, b))
    is_many_valued = bool((a.said | b.said) & grammar.MANY_VALUED_VERBS)
    return not is_many_valued and bool(has_purpose or kinds & ONE_TO_A_PERSON)


def _differing_kinds(a: Claim, b: Claim) -> set[str]:
    """Those of which each claim has a value that the other lacks."""
    only_a, only_b = a.quantities - b.quantities, b.quantities - a.quantities
    return {q.kind for q in only_a} & {q.kind for q in only_b}


def _same_frame(a: Claim, b: Claim) -> bool:
    """One may say a little more, unless that makes it about another thing or another case."""
    short, long = sorted((a, b), key=lambda claim: len(claim.frame))
    extra = long.frame - short.frame
    if not short.frame <= long.frame or len(extra) > _MOST_EXTRA_WORDS:
        return False
    if is_bare_number(short.clause) and not long.clause.is_change:
        return extra <= AGE
    return not extra or (
        bool(short.frame) and extra.isdisjoint(long.about | long.setting | _OTHER_END)
    )


def _same_occasion(a: Claim, b: Claim) -> bool:
    if not a.clause.is_past and not b.clause.is_past:
        return True
    return bool((a.about | a.said) & (b.about | b.said) & grammar.ONCE_ONLY) and (
        a.clause.is_past == b.clause.is_past or stem("born") in a.said | b.said
    )
