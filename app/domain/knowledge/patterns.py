"""What keeps coming up in a scope, and what tends to follow what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from uuid import UUID

from pydantic import Field

from app.domain.fields import Output
from app.domain.memory import Memory
from app.domain.text.topics import topic_words

WINDOW = 500
"""How many of the latest memories are read."""
_FEWEST = 3
_MOST_PATTERNS = 20
_MOST_CITED = 10
_LEAST_CONFIDENCE = 0.5
_LEAST_LIFT = 1.5


class Theme(Output):
    theme: str
    count: int
    memory_ids: list[UUID]
    """The latest ten."""


class Succession(Output):
    """Memories on one subject that are directly followed by memories on another."""

    first: str
    then: str
    count: int
    confidence: float
    """How often `then` is what follows `first`."""
    memory_ids: list[UUID]
    """The latest five pairs."""


class Patterns(Output):
    themes: list[Theme] = Field(default_factory=list)
    sequences: list[Succession] = Field(default_factory=list)


def find_patterns(memories: Iterable[Memory]) -> Patterns:
    timeline = sorted(memories, key=lambda memory: (memory.occurred_at, memory.seq))
    by_subject = group_by_subject(timeline)
    return Patterns(themes=themes(by_subject), sequences=_sequences(timeline, by_subject))


def group_by_subject(memories: Sequence[Memory]) -> dict[str, list[Memory]]:
    """By label, and by word in its first spelling. Each group keeps the order that is given."""
    speakers = topic_words(" ".join({memory.speaker or "" for memory in memories}))
    spellings: dict[str, str] = {}
    groups = defaultdict(list)
    for memory in memories:
        labels = filter(None, (memory.domain, memory.observation_type, *memory.tags))
        words = topic_words(memory.content)
        spelled = (spellings.setdefault(s, word) for s, word in words.items() if s not in speakers)
        for subject in dict.fromkeys((*labels, *spelled)):
            groups[subject].append(memory)
    return dict(groups)


def themes(by_subject: dict[str, list[Memory]], fewest: int = _FEWEST) -> list[Theme]:
    return [
        Theme(theme=name, count=len(ids), memory_ids=ids[-_MOST_CITED:])
        for name, ids in _recurring(by_subject, fewest).items()
    ]


def _recurring(by_subject: dict[str, list[Memory]], fewest: int) -> dict[str, list[UUID]]:
    """The most frequent first. Words that occur in just the same memories are one theme."""
    together = defaultdict(list)
    for subject, own in by_subject.items():
        if len(own) >= fewest:
            together[tuple(memory.id for memory in own)].append(subject)
    ranked = sorted(together, key=len, reverse=True)[:_MOST_PATTERNS]
    return {" ".join(together[ids][:3]): list(ids) for ids in ranked}


def _sequences(timeline: Sequence[Memory], by_subject: dict[str, list[Memory]]) -> list[Succession]:
    members = {name: set(ids) for name, ids in _recurring(by_subject, _FEWEST).items()}
    steps = [(a.id, b.id) for a, b in pairwise(timeline)]

    def found() -> Iterator[Succession]:
        for first, before in members.items():
            leaving = [(a, b) for a, b in steps if a in before]
            for then, after in members.items():
                pairs = [(a, b) for a, b in leaving if b in after and a not in after]
                confidence = len(pairs) / max(len(leaving), 1)
                by_chance = len(after) / len(timeline)
                is_likely = confidence >= max(_LEAST_CONFIDENCE, _LEAST_LIFT * by_chance)
                if len(pairs) >= _FEWEST and is_likely:
                    yield Succession(
                        first=first,
                        then=then,
                        count=len(pairs),
                        confidence=round(confidence, 3),
                        memory_ids=[id for pair in pairs for id in pair][-_MOST_CITED:],
                    )

    return sorted(found(), key=lambda sequence: -sequence.count)[:_MOST_PATTERNS]
