"""Counting what recall returns as used, in batches and off the response path."""

import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from app.domain.errors import Unavailable
from app.domain.memory import Memory
from app.repository import usage
from app.repository.database import Database

log = logging.getLogger(__name__)

_FLUSH_SECONDS = 1.0


class Reinforcer:
    """A crash loses the last second of counts, which only nudge strength."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._waiting: dict[tuple[UUID, int], Counter[int]] = defaultdict(Counter)

    def note(self, tenant_id: UUID, recalled: Iterable[Memory]) -> None:
        with self._lock:
            for memory in recalled:
                self._waiting[tenant_id, memory.scope_id][memory.seq] += 1

    def flush(self) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, defaultdict(Counter)
        try:
            for (tenant_id, scope_id), by_seq in waiting.items():
                with self._database.tenant(tenant_id) as tx:
                    usage.count(tx, scope_id, "recalls", by_seq)
        except Unavailable:
            log.warning("The database is not available; some recalls were not counted.")
        except Exception:
            log.exception("Some recalls were not counted.")

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = threading.Event()

        def keep_flushing() -> None:
            while not stopping.wait(_FLUSH_SECONDS):
                self.flush()
            self.flush()

        thread = threading.Thread(target=keep_flushing, name="reinforcer", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
