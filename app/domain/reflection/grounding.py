"""Finding the names and numbers that a model made up."""

from collections.abc import Iterable
from datetime import tzinfo

import regex

from app.domain.knowledge.conflicts.quantities import SPELLED
from app.domain.knowledge.entities.words import ORDINARY
from app.domain.memory import Memory
from app.domain.text.language import words
from app.domain.text.sentences import sentences
from app.domain.text.stopwords import STOP_WORDS
from app.domain.text.terms import fold, terms

_DIGITS = regex.compile(r"(?:(?<!\w)-)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
_LARGE = {"hundred", "thousand", "million", "billion", "dozen"}
_ROLES = {"user", "assistant", "i"}


def invented(text: str, sources: Iterable[str], *, first_words: bool = True) -> list[str]:
    """The names and numbers in a text that none of its sources has.

    A name is a word with a capital. At the start of a sentence, one that is not known to be
    ordinary counts too, which errs towards finding too many. General statements
    start with any word, so for them turn `first_words` off.
    """
    known = "\n".join(sources)
    spellings = {*map(fold, words(known)), *_ROLES}
    stems, numbers = _stems(known), set(_numbers(known).values())
    found = [said for said, number in _numbers(text).items() if number not in numbers]
    for sentence in sentences(text):
        for n, word in enumerate(words(sentence)):
            is_ordinary = n == 0 and (
                not first_words or _is_ordinary(word) or not _stems(word).isdisjoint(stems)
            )
            if word != word.lower() and not is_ordinary and fold(word) not in spellings:
                found.append(word)
    return list(dict.fromkeys(found))


def sources_of(memories: Iterable[Memory]) -> list[str]:
    return [text for m in memories for text in (m.content, m.speaker, m.subject) if text]


def dates_of(memories: Iterable[Memory], zone: tzinfo | None = None) -> list[str]:
    """In the ways that a model writes the dates which it was shown."""
    return [f"{memory.day(zone=zone):%Y-%m-%d %B %b %A}" for memory in memories]


def _is_ordinary(word: str) -> bool:
    lower = word.lower()
    return lower in STOP_WORDS or lower in ORDINARY or lower.removesuffix("s") in ORDINARY


def _stems(text: str) -> set[str]:
    return {term.text for term in terms(text)}


def _numbers(text: str) -> dict[str, str]:
    """Each as it is written, with its value. "One" is mostly a pronoun, and is left out."""
    found = {said: said.replace(",", "").lstrip("0") or "0" for said in _DIGITS.findall(text)}
    for word in words(text):
        value = word.lower() if word.lower() in _LARGE else SPELLED.get(word.lower())
        if value and value != "1" and not value.endswith("th"):
            found[word] = value
    return found
