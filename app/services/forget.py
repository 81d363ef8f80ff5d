"""Erasing memories for good."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from app.domain.access import Caller
from app.domain.credentials import Attempt
from app.repository import erasure, scopes
from app.services.browse import accessible
from app.services.idempotent import once
from app.services.runtime import Runtime


@dataclass(frozen=True)
class Erasure:
    erased: list[UUID]
    residue: int
    checked: dict[str, int]


def forget_memory(
    runtime: Runtime,
    caller: Caller,
    id: UUID,
    revisions: Collection[int] | None,
    attempt: Attempt | None,
) -> Erasure:
    """Erase a memory with all its versions."""
    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> Erasure:
            scope = scopes.lock(tx, accessible(tx, caller, id, "erase").scope_id)
            memory = accessible(tx, caller, id)
            memory.require_revision(revisions)
            assert scope is not None
            erased = erasure.erase_chains(tx, scope.id, [memory.chain_id])
            scopes.save(tx, scope, added=-len(erased.ids))
            return Erasure(erased.ids, sum(erased.residue.values()), erased.residue)

        return once(tx, attempt, Erasure, write)
