"""Undoing what one key wrote in a span of time, across scopes."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from app.domain.access import Caller
from app.domain.audit import Change
from app.domain.credentials import Attempt
from app.domain.errors import NotFound
from app.domain.incident import Incident, IncidentRequest
from app.domain.memory import Memory
from app.domain.scope import Scope
from app.domain.versions import restoring_draft
from app.repository import audit, erasure, incidents, keys, memories, queue, scopes, tenants
from app.repository.database import Transaction
from app.services import eraser, scope_writer
from app.services.idempotent import once
from app.services.prepare import Prepared
from app.services.relabel import archive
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
            _undo(runtime, tx, tenant_id, incident, scope, written)
        incidents.advance(tx, incident, places)
        if places:
            queue.enqueue(tx, queue.RUN_INCIDENT, tenant_id, number)
        return bool(places)


def catch_up(runtime: Runtime) -> None:
    """Queue every unfinished incident, as after a worker was killed."""
    with runtime.database.shared() as tx:
        tenant_ids = tenants.ids(tx)
    for tenant_id in tenant_ids:
        with runtime.database.tenant(tenant_id) as tx:
            for number in incidents.unfinished(tx):
                queue.enqueue(tx, queue.RUN_INCIDENT, tenant_id, number)


def _undo(
    runtime: Runtime,
    tx: Transaction,
    tenant_id: UUID,
    incident: Incident,
    scope: Scope,
    written: Sequence[Memory],
) -> None:
    if incident.action == "erase":
        versions = eraser.reach(tx, scope, erasure.with_ids(tx, [memory.id for memory in written]))
        eraser.erase(tx, scope, incident.requested_by, versions, eraser.Tally())
        return
    audit.append(tx, scope.id, incident.requested_by, archive(tx, written))
    key = keys.by_id(tx, incident.requested_by)
    if incident.action == "revert" and key:
        restorations = [
            Prepared(restoring_draft(sound, head, scope.read_at)).derived("revert", sound.id)
            for head in written
            if head.valid_to is None and (sound := _last_sound_version(tx, incident, head))
        ]
        scope_writer.write(runtime, tx, Caller(tenant_id, key, "job"), scope, restorations)


def _last_sound_version(tx: Transaction, incident: Incident, head: Memory) -> Memory | None:
    for version in reversed(memories.history(tx, head.chain_id)):
        in_span = incident.since <= version.created_at <= incident.until
        if not (in_span and version.provenance.key_id == incident.key_id):
            return version
    return None


def _existing(tx: Transaction, id: UUID) -> Incident:
    if (incident := incidents.get(tx, id)) is None:
        raise _missing(id)
    return incident


def _missing(id: UUID) -> NotFound:
    return NotFound(f"There is no incident with the id {id}.")
