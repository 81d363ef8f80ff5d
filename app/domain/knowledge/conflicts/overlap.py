"""Whether two claims speak of the same matter, though in partly different words."""

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.attributes import Fact, holds_role
from app.domain.knowledge.conflicts.claims import Claim
from app.domain.knowledge.conflicts.naming import ONLY_ONE, canonical
from app.domain.knowledge.conflicts.stems import Stems, stemmed

SHORTEST_ROOT = 5
_MOST_EXTRA_WORDS = 3
_QUALIFIERS = stemmed("team company user customer daily yearly default final next current")
"""One of these is only detail, but two different ones are two matters."""
_VAGUE = (grammar.LIGHT_VERBS | _QUALIFIERS) | stemmed(
    """maximum type name always every new whole entire around exact standard regular usual upcoming
    tool provider vendor platform software service system handle track store manage setting figure
    target goal capacity today tonight dose dosage allowance quota threshold appointment visit
    session slot frequency full overall official format severity breed region method month
    classify"""
)
"""Adding one of these does not change the matter: "the API's limit" is "the API"."""
_ENDING = stemmed("end close")
_ANOTHER_CASE = _ENDING | stemmed("minimum first second previous old backup other return")


def same_matter(a: Claim, b: Claim, values: Stems, fewest_shared: int = 1) -> bool:
    """Leaving their values aside, they share words, and the rest only adds detail.

    Words are rivals, not detail, where each claim has its own in the same part of the sentence.
    """
    words_a, words_b = a.frame - values, b.frame - values
    only_a, only_b = _unmatched(words_a, b.words), _unmatched(words_b, a.words)
    both_a, both_b = words_a - only_a, words_b - only_b
    shared = min(len(both_a), len(both_b))
    if shared < fewest_shared or both_a | both_b <= _VAGUE - a.about - b.about:
        return False
    if only_a & _QUALIFIERS and only_b & _QUALIFIERS:
        return False
    only_a, only_b = only_a - _VAGUE, only_b - _VAGUE
    extra = only_a | only_b
    if len(extra) > min(shared + 1, _MOST_EXTRA_WORDS) or extra & (a.about | b.about):
        return False
    if extra & (a.setting | b.setting) or _differ_in_case(only_a, only_b):
        return False
    verbs = _verb(a) | _verb(b)
    if only_a & verbs and only_b & verbs and not extra <= _ENDING:
        return False
    return not (only_a - verbs and only_b - verbs)


def is_covered(words: Stems, by: Stems) -> bool:
    """Vague words need no match, unless there are no others."""
    return not _unmatched(words - _VAGUE or words, by)


def value_offered(fact: Fact, claim: Claim) -> Stems:
    """The value that a claim offers for the fact's attribute, if it mentions that in any way."""
    words = canonical(claim.words)
    if _unmatched(fact.attribute, words) or fact.value & claim.words:
        return frozenset()
    subject = canonical(claim.about)
    if subject and fact.attribute <= subject:
        return frozenset()  # "My dentist lives in Oslo" tells of the dentist, not who that is.
    if holds_role(claim.clause) or _unmatched(subject - claim.named - _VAGUE, fact.attribute):
        return frozenset()
    rest = _unmatched(words - _VAGUE, fact.attribute)
    if fact.attribute & ONLY_ONE and not claim.setting:
        return claim.named or rest
    if " as " in claim.clause.predicate and len(rest) == 1:
        return rest
    return claim.named if rest - claim.named <= _verb(claim) else frozenset()


def _differ_in_case(only_a: Stems, only_b: Stems) -> bool:
    """A start is no end, but to end is to close."""
    return bool((only_a | only_b) & _ANOTHER_CASE) and not (only_a & _ENDING and only_b & _ENDING)


def _unmatched(words: Stems, theirs: Stems) -> Stems:
    return frozenset(w for w in words - theirs if not any(_share_root(w, t) for t in theirs))


def _share_root(a: str, b: str) -> bool:
    """As "format" and "formatter" do, which the stemmer keeps apart."""
    short, long = sorted((a, b), key=len)
    return len(short) >= SHORTEST_ROOT and long.isalpha() and long.startswith(short)


def _verb(claim: Claim) -> Stems:
    words = (word for word in claim.clause.predicate.split() if word not in grammar.AUXILIARIES)
    verb = next(words, "")
    is_verb = claim.clause.predicate.startswith(verb) or verb.endswith(("ed", "ing"))
    return stemmed(verb) if is_verb else frozenset()
