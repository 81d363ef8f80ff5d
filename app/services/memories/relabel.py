"""Changing stored memories in place. Each function needs the scope's lock.

They return their changes, which the caller adds to the audit trail.
"""

from collections.abc import Iterable

from app.domain.errors import Conflict
from app.domain.index.records import entry
from app.domain.ledger.audit import Change
from app.domain.memory import Memory
from app.repository.database.transactions import Transaction
from app.repository.index import keywords
from app.repository.memories import dependants, memories

_ARCHIVED = {"status": "archived", "archive_reason": None}


def require_latest(tx: Transaction, memory: Memory) -> None:
    if memory.superseded_by:
        latest = memories.head_of_chain(tx, memory.chain_id)
        raise Conflict(f"{memory.id} is not the latest version; {latest.id} is.")


def save_labels(tx: Transaction, stored: Memory, changed: Memory) -> list[Change]:
    fields = [name for name, value in changed if value != getattr(stored, name)]
    if not fields:
        return []
    memories.save(tx, changed)
    # Labels can be searched, so the keyword index follows them.
    if not changed.small_talk and (stored.small_talk or entry(changed) != entry(stored)):
        keywords.replace(tx, stored.scope_id, stored.seq, entry(changed))
    if stored.status == "archived" != changed.status:
        dependants.release(tx, stored.scope_id, [stored.seq])
        return [Change.to(changed, "restored", fields=fields)]
    if changed.status == "archived" != stored.status:
        return [Change.to(changed, "archived", fields=fields)]
    return [Change.to(changed, "relabelled", fields=fields)]


def archive(tx: Transaction, stored: Iterable[Memory]) -> list[Change]:
    return [
        change
        for memory in stored
        for change in save_labels(tx, memory, memory.model_copy(update=_ARCHIVED))
    ]
