from typing import Annotated

from fastapi import Header, Query, Request

from app.api.dependencies import TheCall
from app.api.event_stream import PAGE, EventStream, Follower
from app.api.guard import bearer_key, guarded_router
from app.domain.events.events import EventPage
from app.domain.fields import ScopeName
from app.services.events import events

router = guarded_router("events")

_Cursor = Annotated[
    str | None,
    Query(description="A `next_cursor`, a streamed event's `id:`, or `now` to skip the past."),
]
_MESSAGE = {
    "type": "object",
    "description": "One message: its `id` is a cursor, and its `data` an event as JSON.",
    "properties": {name: {"type": "string"} for name in ("id", "event", "data")},
}
_STREAMED = {"content": {EventStream.media_type: {"schema": _MESSAGE}}}


@router.get("/events")
def list_events(
    scope: ScopeName,
    call: TheCall,
    cursor: _Cursor = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> EventPage:
    """The scope's events, oldest first. They carry ids, and no content."""
    return events.list_events(call, scope, cursor, limit)


@router.get("/events/stream", response_class=EventStream, responses={200: _STREAMED})
def stream_events(
    scope: ScopeName,
    request: Request,
    call: TheCall,
    cursor: _Cursor = None,
    last_event_id: Annotated[
        str | None, Header(alias="Last-Event-ID", description="Takes the place of `cursor`.")
    ] = None,
) -> EventStream:
    """The same as server-sent events.

    With `Accept: text/event-stream` it stays open. Without, it ends when it has caught up.
    """
    field = "Last-Event-ID" if last_event_id else "cursor"
    first = events.read_from(call, scope, last_event_id or cursor, PAGE, field)
    stays_open = "text/event-stream" in request.headers.get("accept", "").lower()
    streams = request.app.state.streams
    return EventStream(Follower(streams, call, bearer_key(request), scope, stays_open), first)
