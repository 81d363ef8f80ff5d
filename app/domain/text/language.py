"""Whether a text is English. An English embedding model makes noise of anything else."""

from collections.abc import Sequence

import regex

from app.domain.text.stopwords import STOP_WORDS

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN_NAME = regex.compile(r"\p{Lu}(?<=\p{Latin})")
# Other languages in Latin script show by their function words, where accents do not give them away.
FOREIGN_FUNCTION_WORDS = frozenset(
    """
    der das und ist nicht ein eine einen ich wie wer wo wann warum welche welcher welches mit von
    dem den im zu auf wurde wurden sind mein meine het een van niet zijn wat hoe waar ik
    le les est une des du qui que pour dans je avec sont quel quelle et el la los las del una por
    con para es su en de se il che di non sono della uma um em da dos eu
    cu este fost ce pe sau bir ve bu ile ne nedir yang dan itu apa tidak nie jest na och att
    """.split()  # noqa: SIM905
)
_SHARED_WITH_OTHER_LANGUAGES = {"a", "am", "an", "as", "do", "i", "in", "me", "no", "so", "was"}


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def english_margin(words: Sequence[str]) -> int:
    """How many more words speak for English than against it. Names speak for neither."""
    margin = 0
    for word in words:
        lower = word.lower()
        if lower in STOP_WORDS:
            margin += lower not in _SHARED_WITH_OTHER_LANGUAGES
        elif lower in FOREIGN_FUNCTION_WORDS:
            margin -= not word.isupper()
        elif not word.isascii():
            margin -= not _LATIN_NAME.match(word)
    return margin


def is_foreign(text: str) -> bool:
    """Few languages' small words are known, so accents tell when no word does."""
    found = words(text[:1000])
    margin = english_margin(found)
    return margin < 0 or (margin == 0 and not all(map(str.isascii, found)))
