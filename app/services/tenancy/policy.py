"""Reading and changing the rules of a tenant or a scope."""

from app.domain.ledger.audit import Change
from app.domain.lifecycle.schedule import SOON
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.domain.tenancy.policy import Policy, PolicyPatch
from app.repository.ledger import audit
from app.repository.lifecycle import schedule
from app.repository.tenancy import scopes, tenants
from app.services.idempotent import is_first
from app.services.locking import lock_or_create
from app.services.runtime import Runtime


def get_policy(runtime: Runtime, caller: Caller, scope: str | None) -> Policy:
    if not caller.may("read", scope):
        caller.require("admin", scope)
    with runtime.database.tenant(caller.tenant_id) as tx:
        return scopes.policy_of(tx, scope)


def patch_policy(
    runtime: Runtime, caller: Caller, scope: str | None, patch: PolicyPatch, attempt: Attempt | None
) -> Policy:
    caller.require("admin", scope)
    if patch.retention_days:
        caller.require("erase", scope)
    with runtime.database.tenant(caller.tenant_id) as tx:
        if is_first(tx, attempt):
            changed = Change("policy_changed", fields=sorted(patch.model_fields_set))
            if scope:
                with lock_or_create(tx, scope, caller.actor) as locked:
                    scopes.patch_policy(locked, patch)
                    schedule.wake(locked, locked.read_at + SOON)
                    locked.record(changed)
            else:
                tenants.patch_policy(tx, patch)
                schedule.wake_all(tx, SOON)
                audit.append_for_tenant(tx, caller.actor, changed)
        return scopes.policy_of(tx, scope)
