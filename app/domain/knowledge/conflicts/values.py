"""When two claims give different values for one thing. Each rule is symmetric."""

import regex

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.attributes import Fact
from app.domain.knowledge.conflicts.claims import AGE, Claim, is_bare_number
from app.domain.knowledge.conflicts.kinds import KIND_OF, ONE_TO_A_PERSON
from app.domain.knowledge.conflicts.naming import ONLY_ONE
from app.domain.knowledge.conflicts.overlap import same_matter, value_offered
from app.domain.knowledge.conflicts.places import may_contain
from app.domain.knowledge.conflicts.quantities import CALENDAR
from app.domain.knowledge.conflicts.stems import Stems, stem, stems

_RANKING = regex.compile(r"(?:prefers?|likes?) (.+?) (?:over|to|rather than|more than) (.+)")
_AN_EVENT = regex.compile(r"\S+ an? ")
_WHERE = regex.compile(r".*\b(?:in|from|(?:moved|relocated) to) (.+)")


def gives_another_value(a: Claim, b: Claim) -> bool:
    if a.clause.is_negated or b.clause.is_negated or _adds_another(a) or _adds_another(b):
        return False
    rules = (_facts_differ, _quantities_differ, _names_differ, _ranking_is_reversed)
    return any(rule(a, b) for rule in rules)


def may_be_one_place(earlier: Claim, later: Claim) -> bool:
    """Whether they differ only in a region, and a town that could be in it.

    Whoever then moves to the region was not there before.
    """
    old, new = _where(earlier), _where(later)
    if not (old and new) or earlier.quantities != later.quantities:
        return False
    return _values(earlier) - old == _values(later) - new and (
        may_contain(old, new) or (may_contain(new, old) and not _is_a_move(later))
    )


def _where(claim: Claim) -> Stems:
    found = _WHERE.fullmatch(claim.clause.predicate)
    words = stems(found[1].split() if found else ())
    return words & claim.named or words


def _values(claim: Claim) -> Stems:
    return claim.named.union(*(fact.value for fact in claim.facts))


def _is_a_move(claim: Claim) -> bool:
    return not {"moved", "relocated"}.isdisjoint(claim.clause.predicate.split())


def _adds_another(claim: Claim) -> bool:
    return not {"also", "too", "another"}.isdisjoint(claim.clause.predicate.split())


def _facts_differ(a: Claim, b: Claim) -> bool:
    rivals = [(x, y) for x in a.facts for y in b.facts if x.attribute == y.attribute]
    if rivals:
        # A value that the other claim mentions too is being added to, not replaced.
        return any(
            x.differs_from(y) and not (x.value <= b.said or y.value <= a.said) for x, y in rivals
        )
    return _offers_another(a, b) or _offers_another(b, a)


def _offers_another(plain: Claim, loose: Claim) -> bool:
    """One clear statement of an attribute is enough to tell what the other claim is about."""
    if loose.clause.is_past or (_is_one_of_many(loose) and not loose.words & ONLY_ONE):
        return False
    offers = ((fact, value_offered(fact, loose)) for fact in plain.facts)
    return any(value and fact.differs_from(fact._replace(value=value)) for fact, value in offers)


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
    is_many_valued = bool(a.said & b.said & grammar.MANY_VALUED_VERBS) or any(
        c.clause.is_personal and c.said & grammar.MANY_VALUED_VERBS for c in (a, b)
    )
    return not is_many_valued and bool(has_purpose or kinds & ONE_TO_A_PERSON)


def _differing_kinds(a: Claim, b: Claim) -> set[str]:
    """Those of which each claim has a value that the other lacks."""
    only_a, only_b = a.quantities - b.quantities, b.quantities - a.quantities
    return {q.kind for q in only_a} & {q.kind for q in only_b}


def _same_frame(a: Claim, b: Claim) -> bool:
    if any(is_bare_number(x.clause) and not y.clause.is_change for x, y in ((a, b), (b, a))):
        return a.frame == b.frame or (a.frame ^ b.frame == AGE and bool(a.frame & b.frame))
    return a.frame == b.frame or same_matter(a, b, frozenset())


def _names_differ(a: Claim, b: Claim) -> bool:
    """For the phrasings that no list has: the same is said, but of another proper name."""
    only_a, only_b = a.named - b.said - b.about, b.named - a.said - a.about
    if not only_a or not only_b or not _same_occasion(a, b) or _differing_kinds(a, b) & CALENDAR:
        return False
    if not Fact(frozenset(), only_a).differs_from(Fact(frozenset(), only_b)):
        return False
    is_change = a.clause.is_change or b.clause.is_change
    if not is_change and any(_is_one_of_many(claim) for claim in (a, b)):
        return False
    if not is_change and a.said - a.named == b.said - b.named and _link(a) != _link(b):
        return False  # Living with Tom is no rival to living in Oslo.
    has_matter = (a.frame & b.frame) - (a.about & b.about)
    if not (has_matter or is_change) and _has_own_verb(a, b):
        return False  # Only the subject is shared, however many words it has.
    return same_matter(a, b, only_a | only_b, 1 if has_matter else 2)


def _has_own_verb(a: Claim, b: Claim) -> bool:
    """Whether both say something besides their names, and nothing alike."""
    own_a, own_b = (claim.said - claim.named for claim in (a, b))
    return bool(own_a and own_b) and own_a.isdisjoint(own_b)


def _link(claim: Claim) -> list[str]:
    return [word for word in claim.clause.predicate.split() if word in grammar.PREPOSITIONS][-1:]


def _is_one_of_many(claim: Claim) -> bool:
    """As is the object of most verbs: whoever coaches Sam may coach Lucia."""
    verb, *rest = claim.clause.predicate.split() or [""]
    is_object = verb not in grammar.AUXILIARIES and stems(rest) <= claim.named and not _link(claim)
    is_outing = claim.clause.is_personal and (verb in ("have", "has") or _link(claim) == ["to"])
    return bool(
        is_object
        or (is_outing and not claim.clause.is_change)
        or claim.said & grammar.MANY_VALUED_VERBS
        or _AN_EVENT.match(claim.clause.predicate)
    )


def _same_occasion(a: Claim, b: Claim) -> bool:
    if not a.clause.is_past and not b.clause.is_past:
        return True
    return bool((a.about | a.said) & (b.about | b.said) & grammar.ONCE_ONLY) and (
        a.clause.is_past == b.clause.is_past or stem("born") in a.said | b.said
    )
