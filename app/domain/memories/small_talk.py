"""Telling small talk from what is worth remembering.

Losing a fact is far worse than keeping filler, so a text is filler only if set phrases account for
every word of it. Knowing each word is not enough: "i am not well" is made of filler's words.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from app.domain.memories import small_talk_words as lists
from app.domain.memories.phrasebook import PAUSE, Cover, Phrasebook

_SOCIAL, _ANSWER, _UNFINISHED = 1, 2, 4
_BOOK = Phrasebook(
    {_SOCIAL: lists.SOCIAL, _ANSWER: lists.ANSWERS, _UNFINISHED: lists.UNFINISHED}, lists.CLASSES
)
_READINGS = {word: [word] for word in _BOOK.words} | {
    spelling: meaning.split("_")
    for meaning, *spellings in map(str.split, lists.SPELLINGS.split(";"))
    for spelling in spellings
}
_REPEAT = re.compile(r"(.)\1+")
_STRETCH = re.compile(r"([a-z])\1\1|([aehkmowy])\2\Z")
_UNSTRETCHED = {_REPEAT.sub(r"\1", word): _READINGS[word] for word in sorted(_READINGS)}
_LAUGH = re.compile(r"(?:a|bw?a|mw?a)?(?:h[ae]){2,}+h?|l(?:ol)++o?")
_PLAYFUL = re.compile(rf"{_STRETCH.pattern}|h[ae]h|lol")
_TOKEN = re.compile(
    rf"""
    (?P<grunt>(?:n?uh|um|huh)[- ](?:huh|hum|uh)\b)
    | (?P<word>\w++(?:['’./@]\w++)*+(?:\(\)|\+\+|\#(?!\W))?)
    | (?P<pause>[<\[(*]{{1,2}}(?:{"|".join(lists.MARKS.split())})[>\])*]
        | <[a-z_]{{4,}}>(?=[ ]\w) | (?<=[\w,.][ ])<[a-z_]{{4,}}>
        | [.,!?…—–\n]++ | ;(?![dp]\b))
    | (?P<face>(?:[:;=]'?-?[dpo3]++|</?3++)(?!\w) | [:;=]-?[()]
        | [\u2600-\u27bf\U0001f300-\U0001faff])
    | (?P<code>[<\[`$/]\w++ | --\w++ | (?<=\w)[ ]?[=+]++(?=[ ]?\w))
    | (?P<dash>-(?!\w))
    """,
    re.VERBOSE,
)
_QUESTION_MARK = re.compile(r"[？؟¿]|\?(?!\w+=)")
_QUESTION = re.compile(
    rf"(?:^|[.,;:!\n])[ \t\"(]*+(?:(?:{'|'.join(lists.LEAD_INS.split())})[ ]){{0,3}}"
    rf"(?:{lists.QUESTION_OPENINGS})\b",
    re.VERBOSE,
)
# With this many words that no phrase has, a text is plainly more than small talk.
_PLENTY = 3


def substance(text: str) -> float:
    """How likely the text is worth remembering: filler is at most 0.3, all else over 0.5."""
    if (words := _read(text)) is None:
        return 1.0
    cover = _BOOK.cover(words)
    if not cover.left_over:
        return 0.3 if cover.kinds & _UNFINISHED else 0.2 if cover.kinds & _ANSWER else 0.1
    if not cover.phrases:
        return 1.0
    return round(min(1.0, 0.5 + 0.1 * cover.left_over + 0.1 / cover.phrases), 2)


def could_answer(text: str) -> bool:
    """Whether the text would say something after a question, as "no" would and "thanks" not."""
    words = _read(text)
    cover = Cover(left_over=_PLENTY) if words is None else _BOOK.cover(words)
    return bool(cover.left_over or cover.kinds & _ANSWER)


def asks(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text) or _QUESTION.search(_fold(text).replace("’", "'")))


def _fold(text: str) -> str:
    # Folding alone leaves the dotless "ı" apart from its capital.
    return text.upper().casefold()


def _read(text: str) -> list[str] | None:
    """The words as the phrases spell them, or None as soon as plenty are unknown."""
    text = _fold(text)
    if _opens_with_plenty(text):
        return None
    words: list[str] = []
    unknown = 0
    for token in _tokens(text):
        reading = _READINGS.get(token) or _respell(token)
        if reading is None and (unknown := unknown + 1) == _PLENTY:
            return None
        words += reading or [token]
    # A stutter says no more than the word does.
    return [word for word, _ in groupby([*words, PAUSE])]


def _opens_with_plenty(text: str) -> bool:
    """Settles most informative turns at a fraction of the cost of finding their tokens."""
    unknown = 0
    for chunk in text.split(maxsplit=40):
        if chunk not in _READINGS and chunk.isalpha() and not _PLAYFUL.search(chunk):
            unknown += 1
            if unknown == _PLENTY:
                return True
    return False


def _tokens(text: str) -> Iterator[str]:
    for match in _TOKEN.finditer(text):
        if match.lastgroup in ("word", "code"):
            yield match[0]
        elif match.lastgroup == "grunt":
            yield "yes"
        elif match.lastgroup == "face":
            yield "👍" if match[0] in lists.ANSWERING_EMOJI else "🙂"
        else:
            yield PAUSE


def _respell(word: str) -> list[str] | None:
    if "’" in word or "'" in word:
        word = word.replace("’", "'")
        return _READINGS.get(word) or _READINGS.get(word.replace("'", ""))
    if not _REPEAT.search(word):
        return ["haha"] if _LAUGH.fullmatch(word) else None
    if not _STRETCH.search(word):
        return None
    short = _REPEAT.sub(r"\1", word)
    if _LAUGH.fullmatch(short):
        return ["haha"]
    return _READINGS.get(_REPEAT.sub(r"\1\1", word)) or _UNSTRETCHED.get(short)
