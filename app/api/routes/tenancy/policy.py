from app.api.dependencies import TheAttempt, TheCaller, TheRuntime
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.tenancy.policy import Policy, PolicyPatch
from app.services.tenancy import policy

router = guarded_router("policy")


@router.get("/policy")
def get_policy(runtime: TheRuntime, caller: TheCaller, scope: ScopeName | None = None) -> Policy:
    """The rules in force for the tenant, or for one scope."""
    return policy.get_policy(runtime, caller, scope)


@router.patch("/policy")
def edit_policy(
    body: PolicyPatch,
    runtime: TheRuntime,
    caller: TheCaller,
    attempt: TheAttempt,
    scope: ScopeName | None = None,
) -> Policy:
    """Change the tenant's rules, or override them for one scope."""
    return policy.patch_policy(runtime, caller, scope, body, attempt)
