"""Reading and changing the rules of a tenant or a scope."""

from app.domain.ledger.audit import Change
from app.domain.lifecycle.schedule import SOON
from app.domain.tenancy.policy import Policy, PolicyPatch
from app.repository.ledger import audit
from app.repository.lifecycle import schedule
from app.repository.tenancy import scopes, tenants
from app.services.call import Call
from app.services.idempotent import is_first
from app.services.locking import lock_or_create


def get_policy(call: Call, scope: str | None) -> Policy:
    if not call.caller.may("read", scope):
        call.caller.require("admin", scope)
    with call.transaction() as tx:
        return scopes.policy_of(tx, scope)


def patch_policy(call: Call, scope: str | None, patch: PolicyPatch) -> Policy:
    call.caller.require("admin", scope)
    if patch.retention_days:
        call.caller.require("erase", scope)
    with call.transaction() as tx:
        if is_first(tx, call.attempt):
            changed = Change("policy_changed", fields=sorted(patch.model_fields_set))
            if scope:
                with lock_or_create(tx, scope, call.caller.actor) as locked:
                    scopes.patch_policy(locked, patch)
                    schedule.wake(locked, locked.read_at + SOON)
                    locked.record(changed)
            else:
                tenants.patch_policy(tx, patch)
                schedule.wake_all(tx, SOON)
                audit.append_for_tenant(tx, call.caller.actor, changed)
        return scopes.policy_of(tx, scope)
