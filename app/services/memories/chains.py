"""Making one history out of two. It needs the lock of each one's scope."""

from uuid import UUID

from app.domain.errors import Forbidden
from app.domain.ledger.audit import Change
from app.domain.memories.versions import interleave
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.knowledge import conflicts
from app.repository.memories import memories
from app.services.memories.relabel import save_labels


def join_chains(
    tx: Transaction, caller: Caller, target: Scope, arriving: UUID, staying: UUID
) -> list[Change]:
    """In the order of `valid_from`. If only one has a key, both have it afterwards."""
    stored = {m.id: m for chain in (staying, arriving) for m in memories.standing(tx, chain)}
    shared = {"chain_id": staying, "key": next((m.key for m in stored.values() if m.key), None)}
    changes = []
    for chain in (staying, arriving):
        for version in memories.history(tx, chain):
            if version.is_void:
                changes += save_labels(tx, version, version.model_copy(update=shared))
    for joined in interleave(staying, stored.values()):
        old = stored[joined.id]
        if old.valid_to is None and joined.valid_to is not None:
            if old.status == "verified" and not caller.may("admin", target.name):
                raise Forbidden("Only a key with `admin` supersedes a verified memory.")
            conflicts.withdraw_claims(tx, old.scope_id, [old.seq])
            changes.append(Change("superseded", old.id, joined.superseded_by))
        changes += save_labels(tx, old, joined.model_copy(update=shared))
    return changes
