from typing import Annotated
from uuid import UUID

from fastapi import Query

from app.api.dependencies import TheCall, ThePaging, TheTimePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import Fraction, Id, Input, Output, ScopeName, Time
from app.domain.lifecycle.spaced_repetition import Card, ListedCard, Review, ReviewRequest
from app.domain.paging import Page
from app.services.lifecycle import review

router = guarded_router("review")


class Enrolment(Input):
    memory_id: Id


class BulkEnrolment(Input):
    scope: ScopeName
    min_importance: Fraction


class Enrolled(Output):
    enrolled: int
    """How many cards are new."""


@router.post("/srs/cards", status_code=201)
def create_card(body: Enrolment, call: TheWrite) -> Card:
    """Give a memory a review card, which is due at once. One that it has already is kept."""
    return review.enrol(call, body.memory_id)


@router.post("/srs/cards/batch")
def create_cards(body: BulkEnrolment, call: TheWrite) -> Enrolled:
    """Give a card to every current memory of at least some importance."""
    count = review.enrol_important(call, body.scope, body.min_importance)
    return Enrolled(enrolled=count)


@router.get("/srs/cards")
def list_cards(scope: ScopeName, call: TheCall, paging: ThePaging) -> Page[ListedCard]:
    """The cards of a scope's current memories."""
    return review.list_cards(call, scope, paging)


@router.delete("/srs/cards/{memory_id}", status_code=204)
def delete_card(memory_id: UUID, call: TheWrite) -> None:
    """Drop a memory's card. The memory and its review log stay."""
    review.leave(call, memory_id)


@router.get("/srs/due")
def list_due_cards(
    scope: ScopeName, call: TheCall, paging: TheTimePaging, now: Time | None = None
) -> Page[ListedCard]:
    """The cards that are due, the longest overdue first."""
    return review.list_due(call, scope, now, paging)


@router.post("/srs/reviews")
def review_card(body: ReviewRequest, call: TheWrite) -> Card:
    """Record a review, and schedule the next. A pass strengthens the memory."""
    return review.review(call, body)


@router.get("/srs/reviews")
def list_reviews(
    scope: ScopeName,
    call: TheCall,
    paging: ThePaging,
    memory_id: Annotated[UUID | None, Query(description="Only this memory's.")] = None,
) -> Page[Review]:
    """The review log."""
    return review.list_reviews(call, scope, memory_id, paging)
