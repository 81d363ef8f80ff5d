"""Changing a stored memory's labels in place."""

from app.domain.errors import Conflict
from app.domain.index import entry
from app.domain.memory import Memory
from app.repository import keywords, memories
from app.repository.database import Transaction


def require_latest(tx: Transaction, memory: Memory) -> None:
    if memory.superseded_by:
        latest = memories.head_of_chain(tx, memory.chain_id)
        raise Conflict(f"{memory.id} is not the latest version; {latest.id} is.")


def save_labels(tx: Transaction, stored: Memory, changed: Memory) -> None:
    """Needs the scope's lock. Labels can be searched, so the keyword index follows them."""
    if changed == stored:
        return
    memories.save(tx, changed)
    if (new_entry := entry(changed)) != entry(stored):
        keywords.replace(tx, stored.scope_id, stored.seq, new_entry)
