"""Everything that the rules need to know of one clause."""

from dataclasses import dataclass
from functools import lru_cache

import regex

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.attributes import Fact, facts, holds_role
from app.domain.knowledge.conflicts.clauses import Clause, clauses
from app.domain.knowledge.conflicts.kinds import PRODUCTS
from app.domain.knowledge.conflicts.quantities import Quantity, is_number, is_time, read_quantities
from app.domain.knowledge.conflicts.stems import Stems, listed, stem, stemmed, stems

_MOST_CHARACTERS = 3000
_NARROWING = listed("for in on at when")
_BARE_NUMBER = regex.compile(r"(?:am|is|turned) \d\d?")
AGE = stemmed("age")


@dataclass(frozen=True)
class Claim:
    clause: Clause
    about: Stems
    """The subject. A number here names the thing, so it is no quantity."""
    said: Stems
    """The predicate."""
    facts: list[Fact]
    quantities: frozenset[Quantity]
    frame: Stems
    """What the quantities are of: the whole clause without them."""
    setting: Stems
    """Words that narrow the claim to a case, as in "for uploads", or say what is counted."""
    named: Stems
    """The proper names that it gives as a value."""

    @property
    def words(self) -> Stems:
        return self.about | self.said


def claims(text: str, speaker: str | None) -> tuple[Claim, ...]:
    return _cached_claims(text[:_MOST_CHARACTERS], speaker)


@lru_cache(maxsize=256)
def _cached_claims(text: str, speaker: str | None) -> tuple[Claim, ...]:
    """A new memory is compared with many others in a row."""
    found = (_claim(clause) for clause in clauses(text, speaker) if clause.predicate)
    return tuple(filter(_is_checkable, found))


def _is_checkable(claim: Claim) -> bool:
    """A fragment such as "Allergic to kiwi" is. "Thanks" is not."""
    words = claim.clause.predicate.split()
    has_grammar = any(word in grammar.PREPOSITIONS or grammar.is_verb(word) for word in words)
    return bool(has_grammar or claim.about or claim.quantities or claim.clause.is_negated)


def _claim(clause: Clause) -> Claim:
    words = clause.predicate.split()
    quantities, others = read_quantities(words)
    frame = (clause.about | others) - grammar.LIGHT_VERBS
    known = facts(clause)
    return Claim(
        clause=clause,
        about=clause.about,
        said=stems(words),
        facts=known,
        quantities=quantities,
        frame=frame or clause.about or _bare_frame(clause),
        setting=_setting(words) & frame,
        named=_named(clause, known),
    )


def _named(clause: Clause, known: list[Fact]) -> Stems:
    """In the predicate, or the subject itself in "Ruff is our formatter"."""
    is_fronted = holds_role(clause) or clause.predicate.startswith("is what ")
    words = clause.subject if is_fronted else clause.predicate.split()[1:]
    names = [word for word in words if word in clause.names or stem(word) in PRODUCTS]
    named = stems(word for word in names if not is_time([word]))
    # In "send SMS through Twilio", one name is the value and the other says what it is for.
    return next((named & fact.value for fact in known if named & fact.value), named)


def is_bare_number(clause: Clause) -> bool:
    """Of a person, that is an age."""
    return bool(_BARE_NUMBER.fullmatch(clause.predicate))


def _bare_frame(clause: Clause) -> Stems:
    return AGE if is_bare_number(clause) else frozenset()


def _setting(words: list[str]) -> Stems:
    """From the first narrowing word or number on, which takes in the thing that is counted."""
    starts = (at for at, word in enumerate(words) if word in _NARROWING or is_number(word))
    return stems(words[next(starts, len(words)) :]) - AGE
