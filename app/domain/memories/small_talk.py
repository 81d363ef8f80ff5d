"""Telling small talk from what is worth remembering, by wording alone.

Losing a fact is far worse than keeping filler. So a text is filler only if each of its phrases is,
and a phrase with a word that no example of filler has is kept. The network judges the rest:
"i am not well" is made of filler's words.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from app.domain.learning.features import wording, words
from app.domain.learning.network import Network

Phrase = tuple[str, ...]

_PAUSE = re.compile(
    r"""[,!?…—–\n"“”*~¡¿。、！？，\ufe0f\u200d\U0001f3fb-\U0001f3ff]++
    | (?P<emoji>[\u2600-\u27bf\U0001f300-\U0001faff])
    | \.\.++ | (?:[:;=]'?-?[()dpo]++ | (?<!\w)</?3++ | [.;:] | -- | (?<!\w)[-/\#])(?!\w)
    | (?<!\w)\( | (?<!\()\) | \Z""",
    re.VERBOSE,
)
# `words` drops these signs, which are all that tells "no_thanks" or "--yes" from filler.
_SIGN = re.compile(r"[#-&()+/<=>@\[-`{-}]|(?<!\w)-|-(?!\w)")
_STRETCH = re.compile(r"(..??)\1{2,}")
_QUESTION_MARK = re.compile(r"[？؟¿]|\?(?!\w+=)")
_AUXILIARY = r"(?:am|is|are|was|were|do|does|did|have|has|can|could|will|would|should)(?:n?'?t)?"
_QUESTION = re.compile(
    rf"""(?:^|[.,;:!\n]) [ "(]*+ (?:(?:ok|so|and|but)[ ]){{0,3}}
    (?: {_AUXILIARY} [ ] (?:i|you|u|we|they|he|she|it|there)
      | (?:is|are|does|can|should) [ ] (?:the|this|that|my|our|your)
      | (?:what|who|where|when|why|how) (?:'?s | [ ]{_AUXILIARY})
      | (?:what|which|how) [ ] (?!(?:an?|i|you|we|it|they|is|was|the)\b) \w+ )\b""",
    re.VERBOSE | re.IGNORECASE,
)
# With this many words that filler never has, a text is plainly more than small talk.
_PLENTY = 3
_MOST_PHRASES = 50
LONGEST_FILLER = 14
"""In words, of one phrase."""


class _Reading(NamedTuple):
    substance: float
    could_answer: bool


_PLAINLY_MORE = _Reading(1.0, could_answer=True)


class SmallTalk:
    def __init__(self, network: Network, runs: Iterable[str]) -> None:
        self.network = network
        self.runs = frozenset(runs)
        """The pairs and triples of words in the examples of filler."""
        self._known = {word for run in self.runs for word in run.split()}

    def substance(self, text: str) -> float:
        """How likely the text is worth remembering: under 0.5 for filler."""
        return self._judge(text).substance

    def could_answer(self, text: str) -> bool:
        """Whether it would say something after a question, as "no" would and "thanks" not."""
        return self._judge(text).could_answer

    def _judge(self, text: str) -> _Reading:
        unknown: dict[Phrase, int] = {}
        for spelt in phrases(text):
            if len(spelt) > LONGEST_FILLER:
                return _PLAINLY_MORE
            phrase = tuple(map(self._respelt, spelt))
            unknown[phrase] = sum(word not in self._known for word in phrase)
            if sum(unknown.values()) >= _PLENTY or len(unknown) > _MOST_PHRASES:
                return _PLAINLY_MORE
        if not unknown:
            return _Reading(0.0, could_answer=False)
        numbers = np.array([strangeness(phrase, self.runs) for phrase in unknown])
        chances = self.network.chances(numbers, list(map(features, unknown)))
        chances[list(map(bool, unknown.values()))] = 1
        best, answers = chances.max(axis=0)
        if best < 0.5:
            return _Reading(min(round(float(best), 2), 0.49), bool(answers >= 0.5))
        # Filler around a fact lowers its score, but never to the default threshold.
        share = np.average(chances[:, 0] >= 0.5, weights=list(map(len, unknown)))
        return _Reading(round(float(0.6 + 0.4 * best * share), 2), could_answer=True)

    def _respelt(self, word: str) -> str:
        """Reads "sooo" as "so" and "hahaha" as "haha"."""
        if word in self._known:
            return word
        shorter = (_STRETCH.sub(kept, word) for kept in (r"\1\1", r"\1"))
        return next((short for short in shorter if short in self._known), word)


def asks(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text) or _QUESTION.search(text.replace("’", "'")))


def phrases(text: str) -> Iterator[Phrase]:
    """The words between stops, commas and smileys. An emoji is a phrase by itself."""
    # Folding alone leaves the dotless "ı" apart from its capital.
    text, start = text.upper().casefold(), 0
    for pause in _PAUSE.finditer(text):
        if found := words(_SIGN.sub("§", text[start : pause.start()])):
            yield tuple(found)
        if emoji := pause["emoji"]:
            yield (unicodedata.name(emoji, emoji).replace(" ", "").lower(),)
        start = pause.end()


def runs_of(phrase: Phrase, length: int) -> list[str]:
    """Its neighbouring words, with a mark for each end."""
    marked = ("^", *phrase, "$")
    return [" ".join(marked[n : n + length]) for n in range(len(marked) - length + 1)]


def features(phrase: Phrase) -> list[int]:
    return wording(" ".join(phrase))


def strangeness(phrase: Phrase, filler_runs: Container[str]) -> list[float]:
    """How far the order of its words is from any filler's."""
    numbers = [min(len(phrase), 8) / 4, float(len(phrase) == 1)]
    for runs in (runs_of(phrase, 2), runs_of(phrase, 3), [f"^ {word} $" for word in phrase]):
        new = [run not in filler_runs for run in runs]
        numbers += [min(sum(new), 3), 3 * sum(new) / len(new), new[0], new[-1]]
    return numbers
