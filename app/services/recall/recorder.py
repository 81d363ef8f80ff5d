"""Logging recalls and counting their results as used, in batches and off the response path."""

import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from uuid import UUID

from app.domain.errors import Unavailable
from app.domain.memory import Memory
from app.domain.recall.log import LoggedRecall
from app.repository.database.transactions import Database
from app.repository.lifecycle import usage
from app.repository.recall import recall_log
from app.services.threads import in_background

log = logging.getLogger(__name__)

_FLUSH_SECONDS = 1.0


@dataclass
class _Waiting:
    recalls: list[LoggedRecall] = field(default_factory=list)
    uses: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """By scope, then by `seq`."""


class Recorder:
    """A crash loses its last second."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._noting, self._flushing = threading.Lock(), threading.Lock()
        self._waiting: dict[UUID, _Waiting] = defaultdict(_Waiting)

    def note(self, tenant_id: UUID, recall: LoggedRecall, used: Iterable[Memory]) -> None:
        with self._noting:
            waiting = self._waiting[tenant_id]
            waiting.recalls.append(recall)
            for memory in used:
                waiting.uses[memory.scope_id][memory.seq] += 1

    def flush(self) -> None:
        """When this returns, all that was noted before it is stored."""
        with self._flushing:
            with self._noting:
                by_tenant, self._waiting = self._waiting, defaultdict(_Waiting)
            for tenant_id, waiting in by_tenant.items():
                try:
                    self._store(tenant_id, waiting)
                except Unavailable:
                    log.warning("The database is not available; some recalls were not recorded.")
                except Exception:
                    log.exception("Some recalls of the tenant %s were not recorded.", tenant_id)

    def _store(self, tenant_id: UUID, waiting: _Waiting) -> None:
        # A transaction each, so that none waits for one scope while it holds another.
        for n, (scope_id, by_seq) in enumerate(waiting.uses.items() or [(0, Counter())]):
            with self._database.tenant(tenant_id) as tx:
                recall_log.add(tx, [] if n else waiting.recalls)
                usage.count(tx, scope_id, "recalls", by_seq)

    def running(self) -> AbstractContextManager[None]:
        return in_background("recorder", self._keep_flushing)

    def _keep_flushing(self, stopping: threading.Event) -> None:
        while not stopping.wait(_FLUSH_SECONDS):
            self.flush()
        self.flush()
