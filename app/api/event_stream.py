"""A response that follows a scope's events, as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

from app.api.streams import TICK_SECONDS, Streams
from app.domain.errors import Refusal
from app.services.call import Call
from app.services.events import events
from app.services.events.events import Reading

PAGE = 200
HEARTBEAT_SECONDS = 15.0
_STALLED_SECONDS = 30
# The library's default is CRLF, which a client that splits at "\n\n" would never get past.
_message = partial(ServerSentEvent, sep="\n")


@dataclass(frozen=True)
class Follower:
    streams: Streams
    call: Call
    api_key: str
    scope: str
    stays_open: bool

    async def messages(self, reading: Reading) -> AsyncIterator[ServerSentEvent]:
        # A client that started from `now` needs an id to resume from before any event comes.
        start = None if reading.events else reading.position.cursor(self.scope)
        yield _message(id=start, retry=1000)
        try:
            while True:
                for position, event in reading.events:
                    cursor = position.cursor(self.scope)
                    yield _message(event.model_dump_json(), event=event.type, id=cursor)
                if not (reading.has_more or self.stays_open):
                    yield _message(comment="Send `Accept: text/event-stream` to wait for more.")
                    return
                reading = await self._after(reading)
        except Refusal as refusal:
            yield _message(json.dumps({"detail": str(refusal)}), event="closed")

    async def _after(self, last: Reading) -> Reading:
        streams, runtime = self.streams, self.streams.runtime
        if not last.has_more:
            await asyncio.sleep(TICK_SECONDS)
        if not runtime.authenticator.remembered(self.api_key):
            await streams.run(partial(runtime.authenticator.caller, self.api_key))
        tenant_id, cursor = self.call.caller.tenant_id, last.position.cursor(self.scope)
        if last.has_more or await streams.has_news(tenant_id, self.scope, last.position):
            return await streams.run(partial(events.read_from, self.call, self.scope, cursor, PAGE))
        return Reading([], last.position)


class EventStream(EventSourceResponse):
    """It is sent after the route has returned, and so holds no admission slot."""

    media_type = "text/event-stream"

    def __init__(self, follower: Follower, first: Reading, status_code: int = 200) -> None:
        super().__init__(
            follower.messages(first),
            status_code,
            ping=HEARTBEAT_SECONDS,
            ping_message_factory=partial(_message, comment="heartbeat"),
            send_timeout=_STALLED_SECONDS,
        )
        self._place = follower.streams.place(follower.call.caller.tenant_id, follower.scope)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A client that stops reading is no fault of the service's.
        with self._place, suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)
