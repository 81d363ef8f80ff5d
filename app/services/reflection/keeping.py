"""Storing what a model found, as drafts that name their parents and the model."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from app.domain.errors import UnusableReply
from app.domain.ledger.audit import Change
from app.domain.reflection.findings import Finding, Findings
from app.domain.reflection.run import Progress, Reflection
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.locked_scope import LockedScope
from app.repository.tenancy import tenants
from app.services.index.embeddings import Embeddings
from app.services.memories.placement import Incoming, place_all
from app.services.memories.relabel import save_labels
from app.services.runtime import Runtime


def screen_findings(
    runtime: Runtime, scope: Scope, kept: Sequence[Finding], model: str
) -> list[Incoming]:
    """Masked, like any write."""
    if any(len(one.draft.content.encode()) > runtime.limits.content_bytes for one in kept):
        raise UnusableReply("The language model wrote more than a memory holds.")
    return [
        Incoming(
            *scope.policy.masked(one.draft),
            derivation=one.derivation,
            parents=[parent.id for parent in one.parents],
            model=model,
            fidelity=one.fidelity,
            compression=one.compression,
        )
        for one in kept
    ]


def keep(
    runtime: Runtime,
    scope: LockedScope,
    run: Reflection,
    findings: Findings,
    items: Sequence[Incoming],
    embeddings: Embeddings,
) -> Progress:
    """All of it, or else it raises."""
    progress = Progress(dropped=findings.dropped)
    if relabelled := findings.relabelled:
        save_labels(scope, *relabelled)
        progress += Progress(relabelled=1, memory_ids=[relabelled[0].id])
    writer = writer_of(scope.tx, scope.tenant_id, run)
    for written in place_all(runtime, writer, scope, items, embeddings):
        assert written.memory_id is not None
        is_new = written.outcome == "created"
        progress += Progress(created=is_new, reinforced=not is_new, memory_ids=[written.memory_id])
        if run.task == "compress":
            scope.record(Change("compressed", written.memory_id))
    return progress


def writer_of(tx: Transaction, tenant_id: UUID, run: Reflection) -> Caller:
    """It has no permissions. It names the key that asked, so that an incident finds its writes."""
    service = Caller.maintenance(tenant_id)
    key = service.key.model_copy(update={"id": run.requested_by or service.key.id})
    return replace(service, key=key, channel="reflection", limits=tenants.get(tx).limits)
