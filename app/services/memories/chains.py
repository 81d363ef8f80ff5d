"""Making one history out of two."""

from uuid import UUID

from app.domain.errors import Forbidden
from app.domain.ledger.audit import Change
from app.domain.memories.versions import interleave
from app.domain.tenancy.access import Caller
from app.repository.locked_scope import LockedScope
from app.repository.memories import memories
from app.services.memories.relabel import save_labels


def join_chains(
    caller: Caller, arriving: tuple[LockedScope, UUID], staying: tuple[LockedScope, UUID]
) -> None:
    """Each is given with its scope. If only one has a key, both have it afterwards."""
    target, chain_id = staying
    versions = {
        version.id: (scope, version)
        for scope, chain in (staying, arriving)
        for version in memories.history(scope.tx, chain)
    }
    standing = [version for _, version in versions.values() if not version.is_void]
    shared = {"chain_id": chain_id, "key": next((m.key for m in standing if m.key), None)}
    void = [version for _, version in versions.values() if version.is_void]
    for joined in (*void, *interleave(chain_id, standing)):
        scope, old = versions[joined.id]
        if old.valid_to is None and joined.valid_to is not None:
            if old.status == "verified" and not caller.may("admin", target.name):
                raise Forbidden("Only a key with `admin` supersedes a verified memory.")
            scope.record(Change("superseded", old.id, joined.superseded_by))
        save_labels(scope, old, joined.model_copy(update=shared))
