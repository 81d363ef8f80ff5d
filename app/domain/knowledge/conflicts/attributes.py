"""Clauses that give the one value of something: a home, an employer, the tool for a purpose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.clauses import Clause
from app.domain.knowledge.conflicts.cues import cued
from app.domain.knowledge.conflicts.kinds import ATTRIBUTE_NOUNS, DESCRIPTIONS, KIND_OF, OCCUPATIONS
from app.domain.knowledge.conflicts.naming import ONLY_ONE, canonical
from app.domain.knowledge.conflicts.phrasings import AUXILIARY, PATTERNS
from app.domain.knowledge.conflicts.places import contains
from app.domain.knowledge.conflicts.quantities import CALENDAR, is_time, read_quantities
from app.domain.knowledge.conflicts.stems import Stems, stem, stemmed, stems

_IS = regex.compile(
    rf"{AUXILIARY}(?:(?:set|changed|switched|updated|moved) to |(?<=(?:is|was|be) ))(.+)"
)
_HOLDS_ROLE = regex.compile(
    r"(?:is|am|are|became|has become|will be|took over as) ((?:the|my|our|his|her|their|\S+ 's) .+)"
)
_IN_CHARGE = regex.compile(
    r"(?:leads|heads|manages|owns|maintains|runs|is (?:leading|in charge of)|took over) (the .+)"
)
_SERVES = regex.compile(r"(?:handles|hosts|does|processes|provides|powers) ((?:all|our|my) .+)")
_IN_THE = regex.compile(rf"{AUXILIARY}(?:in|on|(?:moved|switched|\w+graded) to) the (.+)")
_SET_TO = regex.compile(
    r"(?:have |has )?(?:changed|switched|updated|set|traded|renamed|retitled|swapped) (.+?)"
    r" (?:to|in for|for) (.+)"
)
_PARTICIPLE = regex.compile(r"\w{3,}(?:ed|ing|ful|ous|ive|able|ible|less)")
_STATES = stemmed(
    """hold track progress review love charge leave holiday call time budget schedule risk debt
    shape mood trouble touch favour diet medication mode club choir band group class meeting
    thirties forties twenties morning evening"""
)
_OF_THINGS = stemmed("tool host location language")
_DESCRIBING = CALENDAR | {"colour", "size", "number", "duration", "bytes"}
_PEOPLE = frozenset(map(stem, OCCUPATIONS)) | stemmed(
    "wife husband partner spouse girlfriend boyfriend landlord mentor contact friend"
)
_MANY = stemmed(
    """friend colleague neighbour neighbor client customer user member guest investor intern son
    daughter child brother sister cousin dog cat engineer competitor"""
)
_FOR_LIFE = stemmed("birthplace hometown")


class Fact(NamedTuple):
    attribute: Stems
    """With whose it is, and for what: Ana and home, or tool and billing."""
    value: Stems

    def differs_from(self, other: "Fact") -> bool:
        """A value that only adds detail to the other, as Paris does to France, is the same."""
        a, b = self.value, other.value
        kinds = [{KIND_OF[word] for word in value if word in KIND_OF} for value in (a, b)]
        if all(kinds) and kinds[0].isdisjoint(kinds[1]) and self.attribute.isdisjoint(ONLY_ONE):
            return False  # A thing can be built with both Python and Postgres.
        return not (a <= b or b <= a or contains(a, b) or contains(b, a))


def facts(clause: Clause) -> list[Fact]:
    found = [*_phrased(clause), *_assigned(clause), *_equated(clause)]
    known = {canonical(attribute) for attribute, _ in found}
    found += [Fact(*cue) for cue in cued(clause) if canonical(cue[0]) not in known]
    return [
        Fact(canonical(attribute), value)
        for attribute, value in found
        if value
        and _says_of_what(attribute, clause)
        and (not clause.is_past or attribute & _FOR_LIFE)
    ]


def _says_of_what(attribute: Stems, clause: Clause) -> bool:
    """People switch to many things, from Linux to decaf, and are at many places."""
    return not (clause.is_personal and attribute - clause.about <= _OF_THINGS)


def _phrased(clause: Clause) -> Iterator[Fact]:
    for attribute, pattern in PATTERNS:
        if match := pattern.match(clause.predicate):
            value = match["value"].split()
            if _is_choice(value):
                purpose = (match.groupdict().get("purpose") or "").split()
                yield Fact(clause.about | stems(purpose) | {attribute}, stems(value))


def _is_choice(value: list[str]) -> bool:
    """Rather than a time or a state, as in "moved to Friday" and "is on hold"."""
    return not is_time(value) and stems(value).isdisjoint(_STATES)


def _assigned(clause: Clause) -> Iterator[Fact]:
    """The predicate names the attribute: "set the theme to dark", "is on the Pro plan"."""
    if match := _SET_TO.fullmatch(clause.predicate):
        yield Fact(clause.about | stems(match[1].split()), stems(match[2].split()))
    if match := _IN_THE.fullmatch(clause.predicate):
        *value, noun = match[1].split()
        if stem(noun) in ATTRIBUTE_NOUNS:
            yield Fact(clause.about | {stem(noun)}, stems(value))


def _equated(clause: Clause) -> Iterator[Fact]:
    """In either order: "the team lead is Ana" or "Ana is the team lead"."""
    if not clause.subject:
        return
    if match := _SERVES.fullmatch(clause.predicate):
        yield Fact(stems(match[1].split()) | {stem("tool")}, clause.about)
    if match := _IN_CHARGE.fullmatch(clause.predicate):
        for role in stemmed("leader owner"):
            yield Fact(stems(match[1].split()) | {role}, clause.about)
    if role_held := holds_role(clause):
        yield Fact(role_held, clause.about)
    elif match := _IS.fullmatch(clause.predicate):
        value = match[1].partition(" , ")[0].split()
        if _is_value(value, clause):
            yield Fact(clause.about, stems(value))


def holds_role(clause: Clause) -> Stems:
    """What the subject is the only one of. "The" and "our" promise that of a name; "my" doesn't."""
    match = _HOLDS_ROLE.fullmatch(clause.predicate)
    if not match or not clause.subject:
        return frozenset()
    words = match[1].split()
    is_only = words[0] in ("the", "our") and clause.names.issuperset(clause.subject)
    is_role = _is_attribute(words) or (is_only and stems(words).isdisjoint(_MANY))
    return stems(words) if is_role else frozenset()


def _is_attribute(words: Sequence[str]) -> bool:
    end = next((at for at, word in enumerate(words) if word in grammar.PREPOSITIONS), len(words))
    return bool(stems(words) & ONLY_ONE or stems(words[:end][-1:]) & ATTRIBUTE_NOUNS)


def _is_value(words: list[str], clause: Clause) -> bool:
    """Rather than a remark: "my dentist is Dr Lee", not "my dentist is kind"."""
    if not words or words[0] in grammar.PREPOSITIONS or words[0] in DESCRIPTIONS:
        return False
    if stem(clause.subject[-1]) in _PEOPLE:
        return words[0] in clause.names if clause.names else words[0] not in grammar.DETERMINERS
    if clause.about & ONLY_ONE:
        return True
    quantities, others = read_quantities(words)
    if others <= {stem("age")} and all(quantity.kind in _DESCRIBING for quantity in quantities):
        return False  # These are compared with their own kind only.
    if words[0] in clause.names and not quantities:
        return True
    if words[1:] and (_PARTICIPLE.fullmatch(words[0]) or words[1] in grammar.PREPOSITIONS):
        return False
    return _is_attribute(clause.subject) or "of" in clause.subject or "set to" in clause.predicate
