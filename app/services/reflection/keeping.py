"""Storing what a model found, as drafts that name their parents and the model."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from app.domain.errors import Refusal, UnusableReply
from app.domain.ledger.audit import Change
from app.domain.reflection.findings import Finding, Findings
from app.domain.reflection.run import Progress, Reflection
from app.domain.tenancy.access import Caller
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.ledger import audit
from app.repository.tenancy import tenants
from app.services.index.embedding import embed_drafts
from app.services.memories import scope_writer
from app.services.memories.prepare import Prepared
from app.services.memories.relabel import save_labels
from app.services.runtime import Runtime
from app.services.tenancy.quotas import require_storage


def prepare_findings(
    runtime: Runtime, scope: Scope, kept: Sequence[Finding], model: str
) -> list[Prepared]:
    """Masked and embedded, like any write, before the lock is taken."""
    if any(len(one.draft.content.encode()) > runtime.limits.content_bytes for one in kept):
        raise UnusableReply("The language model wrote more than a memory holds.")
    masked = [scope.policy.masked(finding.draft) for finding in kept]
    summaries = {n for n, finding in enumerate(kept) if finding.derivation == "consolidation"}
    vectors = embed_drafts(runtime, scope, [d for d, _ in masked], summaries) if kept else []
    return [
        Prepared(
            draft, own, hidden, fidelity=one.fidelity, compression=one.compression, model=model
        ).derived(one.derivation, *(parent.id for parent in one.parents))
        for one, (draft, hidden), own in zip(kept, masked, vectors, strict=True)
    ]


def keep(
    runtime: Runtime,
    tx: Transaction,
    tenant_id: UUID,
    scope: Scope,
    run: Reflection,
    findings: Findings,
    items: Sequence[Prepared],
) -> Progress:
    """All of it, or else it raises. Needs the scope's lock."""
    progress = Progress(dropped=findings.dropped)
    if relabelled := findings.relabelled:
        changes = save_labels(tx, *relabelled)
        audit.append(tx, scope.id, run.requested_by, changes)
        progress += Progress(relabelled=1, memory_ids=[relabelled[0].id])
    if not items:
        return progress
    writer = _writer(tx, tenant_id, run)
    for written in scope_writer.write(runtime, tx, writer, scope, items):
        if isinstance(written, Refusal):
            raise written
        assert written.memory_id is not None
        is_new = written.outcome == "created"
        progress += Progress(created=is_new, reinforced=not is_new, memory_ids=[written.memory_id])
        if run.task == "compress":
            audit.append(tx, scope.id, writer.actor, [Change("compressed", written.memory_id)])
    require_storage(tx, writer)
    return progress


def _writer(tx: Transaction, tenant_id: UUID, run: Reflection) -> Caller:
    """It has no permissions. It names the key that asked, so that an incident finds its writes."""
    service = Caller.maintenance(tenant_id)
    key = service.key.model_copy(update={"id": run.requested_by or service.key.id})
    return replace(service, key=key, channel="reflection", limits=tenants.get(tx).limits)
