"""Changing stored memories in place."""

from collections.abc import Iterable

from app.domain.errors import Conflict
from app.domain.ledger.audit import Action, Change
from app.domain.memory import Memory
from app.repository.database.transactions import Transaction
from app.repository.locked_scope import LockedScope
from app.repository.memories import dependants, memories
from app.services.index import indexer
from app.services.index.embeddings import Embeddings

_ARCHIVED = {"status": "archived", "archive_reason": None}


def require_latest(tx: Transaction, memory: Memory) -> None:
    if memory.superseded_by:
        latest = memories.head_of_chain(tx, memory.chain_id)
        raise Conflict(f"{memory.id} is not the latest version; {latest.id} is.")


def save_labels(
    scope: LockedScope,
    stored: Memory,
    changed: Memory,
    embeddings: Embeddings = indexer.NO_EMBEDDINGS,
) -> None:
    if not (fields := [name for name, value in changed if value != getattr(stored, name)]):
        return
    action: Action = "relabelled"
    if stored.status == "archived" != changed.status:
        action = "restored"
        dependants.release(scope, [stored.seq])
    elif changed.status == "archived" != stored.status:
        action = "archived"
    scope.record(Change.to(changed, action, fields=fields))
    scope.has_grown |= changed.takes_room(scope.read_at) > stored.takes_room(scope.read_at)
    indexer.update(scope, stored, changed, embeddings)


def archive(scope: LockedScope, stored: Iterable[Memory]) -> None:
    """As a caller would."""
    for memory in stored:
        save_labels(scope, memory, memory.model_copy(update=_ARCHIVED))
