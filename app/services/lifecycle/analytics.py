"""A scope in figures. It reads a few columns of every current memory."""

from datetime import UTC, datetime

from app.domain.context.sessions.session import Session
from app.domain.context.sessions.summary import summarise
from app.domain.lifecycle.analytics import Analytics, Census, Sample, SessionFigures
from app.domain.paging import Paging
from app.domain.tenancy.policy import Policy
from app.domain.tenancy.scope import Scope
from app.repository.context import sessions
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts
from app.repository.lifecycle import eviction
from app.repository.memories import memories, stats
from app.services.call import Call
from app.services.context.sessions import read_for_summary
from app.services.index.reindex import count_pending

_SLICE = 5000
_MOST_LABELS = 50
_MOST_CITED = 20
_LATEST_SESSIONS = 10


def get_analytics(call: Call, name: str, now: datetime | None) -> Analytics:
    now = now or datetime.now(UTC)
    with call.reading(name) as (tx, scope):
        if scope is None:
            return Analytics(health=Census(Policy(), 0, now).health(0, 0))
        census = Census(scope.policy, scope.next_seq, now)
        for start in range(0, scope.next_seq, _SLICE):
            for memory in eviction.within(tx, scope, range(start, start + _SLICE)):
                census.count(memory)
        contested = sorted(conflicts.in_open_conflict(tx, scope.id))
        cited = memories.by_seqs(tx, scope.id, contested[-_MOST_CITED:], current=True)
        latest = sessions.page(tx, scope.id, Paging.of(_LATEST_SESSIONS, None)).items
        return Analytics(
            memories=census.types.total(),
            health=census.health(len(contested), count_pending(call.runtime, tx, scope)),
            tiers=census.tiers,
            types=census.types,
            domains=stats.most_frequent(tx, scope.id, "domain", _MOST_LABELS),
            concepts=stats.most_frequent(tx, scope.id, "concepts", _MOST_LABELS),
            stale=Sample(count=census.stale, memory_ids=census.stale_ids),
            conflicting=Sample(count=len(contested), memory_ids=[memory.id for memory in cited]),
            sessions=sessions.count(tx, scope.id),
            latest_sessions=[_figures(tx, scope, session) for session in latest],
        )


def _figures(tx: Transaction, scope: Scope, session: Session) -> SessionFigures:
    name = session.session_id
    whole = sessions.characters(tx, scope.id, name)
    short = sum(
        len(item.text) for item in summarise(name, read_for_summary(tx, scope, name)).items()
    )
    compression = round(whole / short, 2) if short else None
    return SessionFigures(
        session_id=name, memories=session.memories, characters=whole, compression=compression
    )
