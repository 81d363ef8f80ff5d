from app.api.dependencies import TheCall, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.tenancy.policy import Policy, PolicyPatch
from app.services.tenancy import policy

router = guarded_router("policy")


@router.get("/policy")
def get_policy(call: TheCall, scope: ScopeName | None = None) -> Policy:
    """The rules in force for the tenant, or for one scope."""
    return policy.get_policy(call, scope)


@router.patch("/policy")
def edit_policy(body: PolicyPatch, call: TheWrite, scope: ScopeName | None = None) -> Policy:
    """Change the tenant's rules, or override them for one scope."""
    return policy.patch_policy(call, scope, body)
