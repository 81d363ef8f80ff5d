"""The open event streams of one process. Used only from the event loop."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar
from uuid import UUID

from anyio import CapacityLimiter, to_thread

from app.domain.errors import OverQuota, Unavailable
from app.domain.events.events import Position
from app.services.events import events
from app.services.runtime import Runtime

Result = TypeVar("Result")

TICK_SECONDS = 0.5
_THREADS = 2
_RETRY_SECONDS = 5


@dataclass
class _Watch:
    """One tenant's streams share a look at the database."""

    names: Counter[str] = field(default_factory=Counter)
    ends: dict[str, Position] = field(default_factory=dict)
    read_at: float = 0
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Streams:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._watches: dict[UUID, _Watch] = {}
        self._threads = CapacityLimiter(_THREADS)

    @contextmanager
    def place(self, tenant_id: UUID, name: str) -> Iterator[None]:
        limits, watch = self.runtime.limits, self._watches.get(tenant_id) or _Watch()
        if watch.names.total() >= limits.streams_per_tenant:
            raise OverQuota(
                f"The tenant has its limit of {limits.streams_per_tenant} open streams.",
                _RETRY_SECONDS,
            )
        if sum(w.names.total() for w in self._watches.values()) >= limits.streams:
            raise Unavailable("The service has no room for another stream. Try again shortly.")
        self._watches[tenant_id] = watch
        watch.names[name] += 1
        try:
            yield
        finally:
            watch.names -= Counter([name])
            if not watch.names:
                del self._watches[tenant_id]

    async def has_news(self, tenant_id: UUID, name: str, position: Position) -> bool:
        watch = self._watches[tenant_id]
        async with watch.reading:
            if time.monotonic() - watch.read_at >= TICK_SECONDS:
                watch.read_at = time.monotonic()
                watch.ends = await self.run(
                    partial(events.ends, self.runtime, tenant_id, list(watch.names))
                )
        return watch.ends.get(name) != position

    async def run(self, work: Callable[[], Result]) -> Result:
        """However many streams are open, they use only a couple of threads and connections."""
        return await to_thread.run_sync(work, limiter=self._threads)
