"""A response that follows a scope's events, as server-sent events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial

from anyio import create_task_group, move_on_after
from fastapi.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from app.api.streams import TICK_SECONDS, Streams
from app.domain.errors import Refusal
from app.domain.tenancy.access import Caller
from app.services.events import events
from app.services.events.events import Reading

PAGE = 200
HEARTBEAT_SECONDS = 15.0
_STALLED_SECONDS = 30
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


@dataclass(frozen=True)
class Follower:
    streams: Streams
    caller: Caller
    api_key: str
    scope: str
    stays_open: bool

    async def messages(self, reading: Reading) -> AsyncIterator[str]:
        # A client that started from `now` needs an id to resume from before any event comes.
        start = "" if reading.events else f"id: {reading.position.cursor(self.scope)}\n"
        yield f"retry: 1000\n{start}\n"
        sent_at = time.monotonic()
        try:
            while True:
                if text := "".join(
                    f"id: {position.cursor(self.scope)}\nevent: {event.type}\n"
                    f"data: {event.model_dump_json()}\n\n"
                    for position, event in reading.events
                ):
                    yield text
                    sent_at = time.monotonic()
                elif time.monotonic() - sent_at >= HEARTBEAT_SECONDS:
                    yield ": heartbeat\n\n"
                    sent_at = time.monotonic()
                if self.streams.closing:
                    return
                if not (reading.has_more or self.stays_open):
                    yield ": Send `Accept: text/event-stream` to wait for more.\n\n"
                    return
                reading = await self._after(reading)
        except Refusal as refusal:
            yield f"event: closed\ndata: {json.dumps({'detail': str(refusal)})}\n\n"

    async def _after(self, last: Reading) -> Reading:
        streams, runtime = self.streams, self.streams.runtime
        if not last.has_more:
            await asyncio.sleep(TICK_SECONDS)
        if not runtime.authenticator.remembered(self.api_key):
            await streams.run(partial(runtime.authenticator.caller, self.api_key))
        tenant_id, cursor = self.caller.tenant_id, last.position.cursor(self.scope)
        if last.has_more or await streams.has_news(tenant_id, self.scope, last.position):
            return await streams.run(
                partial(events.read_from, runtime, self.caller, self.scope, cursor, PAGE)
            )
        return Reading([], last.position)


class EventStream(StreamingResponse):
    """It is sent after the route has returned, and so holds no admission slot."""

    media_type = "text/event-stream"

    def __init__(self, follower: Follower, first: Reading, status_code: int = 200) -> None:
        super().__init__(follower.messages(first), status_code, _HEADERS)
        self._follower = follower

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        follower = self._follower
        with follower.streams.place(follower.caller.tenant_id, follower.scope):
            async with create_task_group() as group:

                async def send_unless_stalled(message: Message) -> None:
                    with move_on_after(_STALLED_SECONDS) as waiting:
                        await send(message)
                    if waiting.cancelled_caught:
                        group.cancel_scope.cancel()

                async def stream() -> None:
                    await self.stream_response(send_unless_stalled)
                    group.cancel_scope.cancel()

                # Otherwise a client that has left is noticed only at a heartbeat, if at all.
                group.start_soon(stream)
                await self.listen_for_disconnect(receive)
                group.cancel_scope.cancel()
