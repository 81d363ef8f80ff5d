"""Undoing what one key wrote in a span of time, across scopes."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from app.domain.errors import NotFound
from app.domain.ledger.audit import Change
from app.domain.ledger.incident import Incident, IncidentRequest
from app.domain.memories.versions import interleave, void
from app.domain.memory import Memory
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.domain.tenancy.scope import Scope
from app.repository.database import queue
from app.repository.database.transactions import Transaction
from app.repository.ledger import audit, erasure, incidents
from app.repository.memories import memories
from app.repository.tenancy import keys, scopes
from app.services.idempotent import once
from app.services.index.conflict_detection import find_conflicts
from app.services.ledger import eraser
from app.services.locking import settle
from app.services.memories.archive import retire_summaries
from app.services.memories.relabel import archive, save_labels
from app.services.runtime import Runtime

_BATCH = 200


def open_incident(
    runtime: Runtime, caller: Caller, request: IncidentRequest, attempt: Attempt | None
) -> Incident:
    caller.require("admin", None)
    caller.require("erase" if request.action == "erase" else "write", None)
    with runtime.database.tenant(caller.tenant_id) as tx:

        def write() -> UUID:
            if keys.by_id(tx, request.key_id) is None:
                raise NotFound("key_id: there is no key with this id")
            id = uuid4()
            affected = [scopes.get(tx, n) for n in incidents.create(tx, id, caller.key.id, request)]
            if not request.dry_run:
                for scope in filter(None, affected):
                    scope.policy.require_consent(request.user_requested)
                opened = Change("incident_opened", id, request.key_id, [request.action])
                audit.append(tx, audit.TENANT_TRAIL, caller.key.id, [opened])
                queue.enqueue(tx, queue.RUN_INCIDENT, caller.tenant_id, _existing(tx, id).number)
            return id

        incident = _existing(tx, once(tx, attempt, UUID, write))
    if not request.wait:
        return incident
    while take_step(runtime, caller.tenant_id, incident.number):
        pass
    return get_incident(runtime, caller, incident.id)


def get_incident(runtime: Runtime, caller: Caller, id: UUID) -> Incident:
    with runtime.database.tenant(caller.tenant_id) as tx:
        if not caller.may("admin", None):
            raise _missing(id)
        return _existing(tx, id)


def take_step(runtime: Runtime, tenant_id: UUID, number: int) -> bool:
    """Deal with the next batch, all in one scope. Returns whether there may be more."""
    with runtime.database.tenant(tenant_id) as tx:
        if (incident := incidents.lock_unfinished(tx, number)) is None:
            return False
        places = incidents.next_places(tx, incident, _BATCH)
        places = [place for place in places if place[0] == places[0][0]]
        if places and (scope := scopes.lock(tx, places[0][0])):
            written = memories.by_seqs(tx, scope.id, [seq for _, seq in places], current=False)
            _undo(tx, incident, scope, written)
        incidents.advance(tx, incident, places)
        if places:
            queue.enqueue(tx, queue.RUN_INCIDENT, tenant_id, number)
        return bool(places)


def _undo(tx: Transaction, incident: Incident, scope: Scope, written: Sequence[Memory]) -> None:
    if incident.action == "erase":
        versions = eraser.reach(tx, scope, erasure.with_ids(tx, [memory.id for memory in written]))
        eraser.erase(tx, scope, incident.requested_by, versions, eraser.Tally())
        return
    seqs = [memory.seq for memory in written]
    changes = retire_summaries(tx, scope.id, seqs)
    changes += archive(tx, memories.by_seqs(tx, scope.id, seqs, current=False))
    if incident.action == "revert":
        for chain_id in dict.fromkeys(memory.chain_id for memory in written):
            changes += _revert(tx, incident, scope, chain_id)
    settle(tx, scope, incident.requested_by, changes)


def _revert(tx: Transaction, incident: Incident, scope: Scope, chain_id: UUID) -> list[Change]:
    """Let the chain's other versions hold for as long as they would have without the key's."""
    stored = {version.id: version for version in memories.standing(tx, chain_id)}
    sound = interleave(chain_id, (v for v in stored.values() if not incident.covers(v)))
    if not sound:
        return []
    voided = [void(version, sound[-1]) for version in stored.values() if incident.covers(version)]
    changes = [c for new in (*voided, *sound) for c in save_labels(tx, stored[new.id], new)]
    if stored[sound[-1].id].valid_to:
        changes += find_conflicts(tx, scope, sound[-1:])
    return changes


def _existing(tx: Transaction, id: UUID) -> Incident:
    if (incident := incidents.get(tx, id)) is None:
        raise _missing(id)
    return incident


def _missing(id: UUID) -> NotFound:
    return NotFound(f"There is no incident with the id {id}.")
