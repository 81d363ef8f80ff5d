"""Words that show which attribute a clause gives, wherever they stand and however it is phrased."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.clauses import Clause
from app.domain.knowledge.conflicts.quantities import is_time
from app.domain.knowledge.conflicts.stems import Stems, listed, stem, stemmed, stems


class _Cue(NamedTuple):
    words: Stems
    leading_to_value: frozenset[str]
    """An employer follows "at", while what follows "work in" is a place or a field."""


_CUES = {
    "home": _Cue(
        stemmed("live home house apartment condo resident reside residence relocate address"),
        listed("in to"),
    ),
    "employer": _Cue(
        stemmed(
            "work job employer employed employee payroll hire full-time career position workplace"
        ),
        listed("at for by with"),
    ),
    "name": _Cue(stemmed("name christened titled dubbed nicknamed introduced"), listed("as to")),
}
_A_PLACE_TO_BE = regex.compile(r"\b(?:at|to) (?:home|work)\b")
_ABOUT_THE_ATTRIBUTE = stemmed("day permanent new current working place company")
_NOT_THEIR_OWN = stemmed(
    "holiday second summer weekend visit want hope plan look apply interview near like dream"
)


def cued(clause: Clause) -> Iterator[tuple[Stems, Stems]]:
    """Attributes with their values. A cue is weak evidence, so the value must be a proper name."""
    said = stems(_A_PLACE_TO_BE.sub("", clause.predicate).split())
    if not _NOT_THEIR_OWN.isdisjoint(clause.about | said):
        return
    for attribute, cue in _CUES.items():
        if attribute == "name" and {"a", "an"} & set(clause.predicate.split()):
            continue  # "A rabbit named Pip" names the rabbit.
        if cue.words & (said | stems(clause.subject[-1:])):
            whose = clause.about - cue.words - _ABOUT_THE_ATTRIBUTE
            yield whose | {stem(attribute)}, stems(_names_after(cue.leading_to_value, clause))


def _names_after(prepositions: frozenset[str], clause: Clause) -> Iterator[str]:
    """Or after none at all, as in "is a Chicago resident"."""
    is_led = True
    for word in clause.predicate.split()[1:]:
        if word in grammar.PREPOSITIONS:
            is_led = word in prepositions
        elif is_led and word in clause.names and not is_time([word]):
            yield word
