"""Sentences as clauses: who or what, what is said of it, whether it is denied, and when it held."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from app.domain.knowledge.conflicts import grammar
from app.domain.knowledge.conflicts.kinds import ATTRIBUTE_NOUNS
from app.domain.knowledge.conflicts.naming import ONLY_ONE
from app.domain.knowledge.conflicts.quantities import is_number
from app.domain.knowledge.conflicts.spelling import sentences
from app.domain.knowledge.conflicts.stems import Stems, listed, stem, stemmed, stems
from app.domain.text.speakers import NAME_WORD
from app.domain.text.terms import fold

_MOST_CLAUSES = 16
_JOINERS = listed("and but , so though although while whereas")
_OPENERS = _JOINERS | listed("now : well yes today then")
_NEGATORS = listed("not never no nobody none neither zero")
_UNSURE = listed("if might maybe perhaps could would wish whether probably suppose considering")
_CHANGE_WORDS = listed("now instead")
_BACK_REFERENCES = listed("he she it they")
_SCOPE_USER = listed("user we our there")
_ONE_OF_A_KIND = listed("wife husband partner mother mum mom father dad boss manager")
_ONE_OF_SEVERAL = listed(
    """sister brother son daughter friend colleague coworker cousin aunt uncle niece nephew dog cat
    neighbour neighbor contact client roommate flatmate"""
)
_LASTING_RESULTS = stemmed(
    """got based married approve reject cancel enable disable confirm subscribe unsubscribe lock
    unlock employed named titled introduced preferred"""
)
_ENDED = regex.compile(
    r"^(?:(?:has|have) )?(?:stopped|quit|ceased|used to|dropped(?! to)|sold|got rid of|ditched"
    r"|(?:cancell?ed|ended)(?= (?:my|our|his|her|their) )"
    r"|resigned|moved (?:out of|away from)|left(?! (?:an?|the|my|his|her|for|at|on|in)\b))\b"
)
_TO_A_NUMBER = regex.compile(r"^(?!.* from .*[ap]m\b).* to [$€£]?\d")
_REDONE = regex.compile(
    r"(?:(?:has|have|was|were|been) )*(?:(?:took|taken) over|been made|stepped (?:into|up)"
    r"|re(?:written|built|titled|designed|located|booked|set|configured|priced|negotiated))\b"
)
_AVOIDS = regex.compile(r"^avoids?\b")
_ASIDE = regex.compile(r" (?:because|since|as of|due to|thanks to|instead of|, (?:not|which)) .*")
_OLD_VALUE = regex.compile(r"\bfrom (?:\S+ ){1,4}?(?=to )| (?:, )?(?:up |down )?from (?!.* to ).*")
_WHEN_IT_CHANGED = regex.compile(
    r"(?<! to| for) (?:(?:last|this) (?:week|month|year|spring|summer|autumn|fall|winter|morning)"
    r"|yesterday|today|(?:a )?\S+ (?:days?|weeks?|months?|years?) ago)\b"
)
_LONG_AGO = regex.compile(r"\b(?:previously|former(?:ly)?|originally|as a (?:child|kid)|back in)\b")


@dataclass(frozen=True)
class Clause:
    subject: tuple[str, ...]
    """Empty for the scope's user. "My car" is just the car; Ana's is Ana and the car."""
    is_personal: bool
    """The subject is whoever speaks, or the scope's user."""
    predicate: str
    """From the verb on, without its negation."""
    names: frozenset[str]
    is_negated: bool
    is_past: bool
    is_change: bool
    """It says that things were otherwise before."""

    @property
    def about(self) -> Stems:
        return stems(self.subject)


def clauses(text: str, speaker: str | None) -> list[Clause]:
    myself = _myself(speaker)
    found: list[Clause] = []
    for sentence in sentences(text):
        if not _UNSURE.isdisjoint(sentence.words):
            continue
        for nth, words in enumerate(_split(sentence.words)):
            subject, predicate = _subject_and_predicate(words)
            refers_back = _BACK_REFERENCES.issuperset(subject) and bool(subject or nth)
            who = found[-1].subject if found and refers_back else _resolve(subject, myself)
            if who is not None:
                found.append(_clause(who, who in ((), myself), predicate, words, sentence.names))
    return found[:_MOST_CLAUSES]


def _myself(speaker: str | None) -> tuple[str, ...]:
    """By first name, as others would speak of them."""
    names = [match["name"] for match in NAME_WORD.finditer(fold(speaker or ""))]
    return tuple(name for name in names if stems([name]) and name != "user")[:1]


def _split(words: list[str]) -> Iterator[list[str]]:
    """At each joining word that has a clause on either side."""
    current: list[str] = []
    for at, word in enumerate(words):
        if word in _JOINERS and current and _starts_clause(words[at + 1 : at + 7]):
            if grammar.find_verb(current) is not None:
                yield current
            elif words[at + 1] not in grammar.PRONOUNS:
                current.append(word)
                continue
            elif current[0] in grammar.PREPOSITIONS:
                yield from _split(words[at + 1 :] + current)  # "For billing, we use SQLite."
                return
            current = []
        elif current or word not in _OPENERS or word == "now":
            current.append(word)
    if current:
        yield current


def _starts_clause(words: list[str]) -> bool:
    words = [word for word in words if word not in _OPENERS]
    if not words or words[0] in ("not", "which", "who"):
        return False
    at = grammar.find_verb(words)
    return at is not None and at + 1 < len(words) and (at < 4 or words[0] in grammar.DETERMINERS)


def _subject_and_predicate(words: list[str]) -> tuple[list[str], list[str]]:
    words = [word for word in words if word not in _CHANGE_WORDS]
    if words and words[0] in grammar.PREPOSITIONS:  # "After the divorce I moved."
        words = words[next((at for at, word in enumerate(words) if word in ("i", "we")), 0) :]
    at = grammar.find_verb(words) if words else None
    if ":" in words and (at is None or at > words.index(":")):
        at = words.index(":")
        return words[:at], ["is", *words[at + 1 :]]
    at = _end_of_label(words) if at is None else at
    if at > 1 and is_number(words[0]):  # "Two approvals are required" counts; it names nothing.
        return words[1:at], [*words[at:], words[0]]
    return words[:at], words[at:]


def _end_of_label(words: list[str]) -> int:
    """With no verb, the number in "Photo 5 of the trip" names the thing. In "size 5" it doesn't."""
    for at, (noun, word) in enumerate(pairwise(words)):
        if word.isdigit() and stems([noun]) - grammar.LIGHT_VERBS - stemmed("age"):
            return at + 2
    return 0


def _resolve(subject: list[str], myself: tuple[str, ...]) -> tuple[str, ...] | None:
    """The same for "I" as for the speaker's name. None if only context could tell who is meant."""
    if "and" in subject[1:-1]:  # What is true of "Ana and her wife" is true of Ana.
        subject = ["i"] if subject[-1] == "i" else subject[: subject.index("and", 1)]
    if not subject or subject == ["i"]:
        return myself
    if subject in (["he"], ["she"]):
        return (f"@{subject[0]}",)  # Marked, or it would be dropped as a stop word.
    is_user = subject[0] in _SCOPE_USER and (subject[0] != "user" or subject[1:2] in ([], ["'s"]))
    rest = [word for word in subject[is_user:] if stems([word]) or word in grammar.PREPOSITIONS]
    rest = [word for word in rest if word not in ("new", "current", "always")]
    if not stems(rest) and not is_user:
        return None
    is_apposition = len(rest) == 2 and "'s" not in subject[subject.index(rest[0]) :]
    if is_apposition and stem(rest[1]) not in ATTRIBUTE_NOUNS:
        # "My wife Ana" is elsewhere "my wife", and "my friend Ana" is "Ana".
        if rest[0] in _ONE_OF_A_KIND:
            rest = rest[:1]
        elif rest[0] in _ONE_OF_SEVERAL:
            return (rest[1],)
    return (*myself, *rest) if subject[0] == "my" else tuple(rest)


def _clause(
    subject: tuple[str, ...],
    is_personal: bool,
    predicate: list[str],
    words: list[str],
    names: frozenset[str],
) -> Clause:
    said = " ".join(predicate)
    said, ended = _ENDED.subn("", _ASIDE.sub("", said))
    said, avoided = _AVOIDS.subn("", said)
    kept = [word for word in said.split() if word not in _NEGATORS]
    is_denied = len(kept) < len(said.split()) or words[0] in _NEGATORS
    has_changed = _tells_of_change(kept)
    said = " ".join(kept)
    if ended:
        said = _WHEN_IT_CHANGED.sub("", said)
    elif has_changed:
        said = _WHEN_IT_CHANGED.sub("", _OLD_VALUE.sub("", said))
    is_change = has_changed or bool(ended) or not _CHANGE_WORDS.isdisjoint(words)
    return Clause(
        subject=subject,
        is_personal=is_personal,
        predicate=said,
        names=names,
        is_negated=is_denied != bool(ended or avoided),
        is_past=not is_change and _is_past(kept, words),
        is_change=is_change,
    )


def _tells_of_change(predicate: list[str]) -> bool:
    verb = next((word for word in predicate if word not in grammar.AUXILIARIES), "")
    if _REDONE.match(" ".join(predicate)):
        return True
    if stem(verb) in grammar.CHANGE_VERBS:
        return grammar.is_past(verb) or verb.endswith("ing") or verb in ("set", "cut")
    return grammar.is_past(verb) and bool(_TO_A_NUMBER.search(" ".join(predicate)))


def _is_past(predicate: list[str], words: list[str]) -> bool:
    if _LONG_AGO.search(" ".join(words)):
        return True
    if not predicate or not grammar.is_past(predicate[0]):
        return False
    is_appointed = predicate[0] == "made" and not ONLY_ONE.isdisjoint(stems(predicate))
    return not is_appointed and stems(predicate[:2]).isdisjoint(_LASTING_RESULTS)
