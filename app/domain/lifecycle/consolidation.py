"""Which memories belong together, and the one memory that is made of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from app.domain.draft import Draft
from app.domain.fields import MAX_LIST
from app.domain.index.records import Vectors
from app.domain.index.similarity import similarities
from app.domain.lifecycle import summary
from app.domain.lifecycle.steps import is_step
from app.domain.lifecycle.summary import Summariser
from app.domain.memories.duplicates import place, says_the_same
from app.domain.memories.gate import Scorer
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.text.terms import terms
from app.domain.text.traits import Trait, traits

FEWEST_PARENTS = 3
MOST_REPETITIONS = 50
LONGEST_PARENT = 2000
"""In characters. A longer memory is a document, and stands by itself."""

_MOST_RELATED = 8
_RAISED_PER_REPETITION = 0.1
_MOST_RAISED = 0.3
_SHARED_LABELS = (
    "namespace",
    "speaker",
    "subject",
    "domain",
    "metadata",
    "observation_type",
    "place",
    "emotion",
)
_UNITED_LABELS = ("tags", "concepts", "files_read", "files_modified")


@dataclass(frozen=True)
class Fold:
    """A summary that is yet to be stored."""

    parents: Sequence[Memory]
    draft: Draft
    fidelity: float
    compression: float
    is_repetition: bool


def repetitions(alike: Iterable[Memory], substance: Scorer) -> list[Memory]:
    """Of memories with one fingerprint, oldest first, those that state what the latest does.

    Questions and an assistant's set phrases recur without being facts.
    """
    ordered = sorted(alike, key=lambda memory: memory.seq)
    latest = ordered[-1]
    is_statement = len(terms(latest.content)) > 1 or Trait.FIRST_PERSON in traits(latest.content)
    is_statement = is_statement and not asks(latest.content) and substance(latest.content) >= 0.5
    if not is_statement or latest.role not in (None, "user", "human"):
        return []
    return [memory for memory in ordered if says_the_same(memory, latest)]


def fold_repetitions(events: Sequence[Memory]) -> Fold:
    raised = min(_RAISED_PER_REPETITION * (len(events) - 1), _MOST_RAISED)
    return _fold(events, events[-1].content, raised)


def related_groups(
    memories: Iterable[Memory], vectors: Mapping[int, Vectors], similarity: float, fewest: int
) -> Iterator[list[Memory]]:
    """Groups in which every member is similar to every other, oldest first.

    Steps are in none. Nothing says which task each is of, and together they would read as one.
    """
    by_place = defaultdict(list)
    for memory in (memory for memory in memories if not is_step(memory.content)):
        # A summary has one date, so it must not take in what is dated otherwise.
        day = memory.day(memory.occurred_at) if memory.is_dated or memory.is_turn else None
        by_place[place(memory), memory.domain, day].append(memory)
    for peers in (peers for peers in by_place.values() if len(peers) >= fewest):
        for members in _cliques(similarities(peers, vectors), similarity, fewest):
            yield sorted((peers[n] for n in members), key=lambda m: (m.occurred_at, m.seq))


def fold_related(group: Sequence[Memory], summarise: Summariser) -> Fold | None:
    """None if the summary would lose a name, a number or a negation."""
    texts = [memory.content for memory in group]
    content = summarise(texts).strip()
    return (
        _fold(group, content, 0) if content and summary.keeps_essentials(content, texts) else None
    )


def outdates_summaries(parent: Memory, changed: Memory) -> bool:
    """Whether a summary would go on showing what an edit hides, or show it in the wrong place."""
    is_withdrawn = changed.status == "archived" != parent.status
    return (
        is_withdrawn or changed.expires_at != parent.expires_at or place(changed) != place(parent)
    )


def _fold(parents: Sequence[Memory], content: str, raised: float) -> Fold:
    texts, latest = [memory.content for memory in parents], parents[-1]
    labels: dict[str, Any] = {
        name: getattr(latest, name)
        for name in _SHARED_LABELS
        if all(getattr(memory, name) == getattr(latest, name) for memory in parents)
    }
    for name in _UNITED_LABELS:
        labels[name] = list(dict.fromkeys(x for m in parents for x in getattr(m, name)))[:MAX_LIST]
    views = (view for m in parents for view in (m.title, *m.facts) if view)
    labels["facts"] = list(dict.fromkeys(views))[:MAX_LIST]
    draft = Draft(
        **labels,
        scope=latest.scope,
        content=content,
        type="fact" if latest.type == "message" else latest.type,
        importance=round(min(max(memory.importance for memory in parents) + raised, 1.0), 3),
        occurred_at=max(memory.occurred_at for memory in parents),
        user_requested=all(memory.user_requested for memory in parents),
    )
    measures = (summary.fidelity(content, texts), summary.compression(content, texts))
    return Fold(parents, draft, *measures, is_repetition=raised > 0)


def _cliques(similarities: Vectors, threshold: float, fewest: int) -> Iterator[list[int]]:
    close = similarities >= threshold
    free = np.ones(len(close), bool)
    for seed in range(len(close)):
        members, fitting = [seed], free & close[seed] & free[seed]
        fitting[seed] = False
        while fitting.any() and len(members) < _MOST_RELATED:
            nearest = int(np.where(fitting, similarities[seed], -1).argmax())
            members.append(nearest)
            fitting &= close[nearest]
            fitting[nearest] = False
        if len(members) >= fewest:
            free[members] = False
            yield members
