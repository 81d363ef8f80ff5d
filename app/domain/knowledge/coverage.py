"""How much a scope knows of a topic, and the topics that it lacks."""

import math
from collections.abc import Collection, Sequence
from datetime import datetime
from statistics import fmean
from typing import Literal
from uuid import UUID

from pydantic import Field

from app.domain.fields import Input, Name, Output, ScopeName
from app.domain.memory import Memory
from app.domain.text.topics import topic_words

_MEMORIES_TO_KNOW_WELL = 5
_UNSTATED_CONFIDENCE = {"verified": 1.0, "draft": 0.5}
_MOST_CITED = 10
_WORDS_IN_A_GAP = 6


class Assessment(Output):
    topic: str
    memories: int
    known: float
    """From 0 to 1, by how many memories there are."""
    sure: float | None
    """Their mean confidence. Without one, a verified memory counts 1 and a draft a half."""
    contested: float
    """The share of them that are in an open conflict."""
    memory_ids: list[UUID]


class NewGap(Input):
    scope: ScopeName
    topic: Name
    user_requested: bool = False


class Gap(Output):
    id: UUID
    topic: str
    source: Literal["declared", "abstained"]
    times: int
    last_at: datetime
    memory_ids: list[UUID] = Field(default_factory=list)
    """Memories that now have all of its words. With any, it may be filled."""

    number: int = Field(exclude=True)


def assess(topic: str, memories: Sequence[Memory], in_conflict: Collection[int]) -> Assessment:
    """`in_conflict` is by `seq`."""
    stated = [
        _UNSTATED_CONFIDENCE[m.status] if m.confidence is None else m.confidence for m in memories
    ]
    return Assessment(
        topic=topic,
        memories=len(memories),
        known=round(1 - math.exp(-len(memories) / _MEMORIES_TO_KNOW_WELL), 3),
        sure=round(fmean(stated), 3) if stated else None,
        contested=round(sum(m.seq in in_conflict for m in memories) / max(len(memories), 1), 3),
        memory_ids=[memory.id for memory in memories[-_MOST_CITED:]],
    )


def gap_in(query: str) -> str:
    """The topic of a question that went unanswered. It may be empty."""
    return " ".join(list(topic_words(query).values())[:_WORDS_IN_A_GAP])[:256]
