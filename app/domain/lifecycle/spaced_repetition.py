"""Spaced repetition by SM-2."""

from datetime import UTC, datetime, timedelta
from typing import Annotated
from uuid import UUID

from pydantic import Field

from app.domain.fields import Id, Input, Output, Time
from app.domain.memories.view import MemoryView

FIRST_EASE = 2.5
PASS_MARK = 3
_LEAST_EASE = 1.3
_FIRST_INTERVALS = (1, 6)
_LONGEST_INTERVAL = 36_500
_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


class Card(Output):
    memory_id: UUID
    repetitions: int
    """How many reviews in a row were passed."""
    interval_days: int
    ease: float
    due_at: datetime


class ListedCard(Card):
    memory: MemoryView


class ReviewRequest(Input):
    memory_id: Id
    quality: Annotated[int, Field(ge=0, le=5)]
    """0 is a blank and 5 is perfect. Under 3, the card starts again."""
    reviewed_at: Time | None = None


class Review(Output):
    """One entry of the review log, with what it made of the card."""

    memory_id: UUID
    quality: int
    reviewed_at: datetime
    interval_days: int
    ease: float


def review(card: Card, quality: int, at: datetime) -> Card:
    passed = quality >= PASS_MARK
    interval = _next_interval(card) if passed else _FIRST_INTERVALS[0]
    return Card(
        memory_id=card.memory_id,
        repetitions=card.repetitions + 1 if passed else 0,
        interval_days=interval,
        ease=_next_ease(card.ease, quality),
        due_at=at + min(timedelta(days=interval), max(_END_OF_TIME - at, timedelta())),
    )


def _next_interval(card: Card) -> int:
    if card.repetitions < len(_FIRST_INTERVALS):
        return _FIRST_INTERVALS[card.repetitions]
    return min(round(card.interval_days * card.ease), _LONGEST_INTERVAL)


def _next_ease(ease: float, quality: int) -> float:
    missed = 5 - quality
    return max(round(ease + 0.1 - missed * (0.08 + missed * 0.02), 2), _LEAST_EASE)
