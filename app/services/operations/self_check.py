"""A write and a recall in a tenant that exists only for that, and advice on the settings."""

from uuid import UUID

from app.domain.draft import Draft
from app.domain.errors import SetupError
from app.domain.paging import Paging
from app.domain.recall.request import RecallRequest
from app.repository.tenancy import scopes, tenants
from app.services.call import Call
from app.services.ledger.forget import forget_tenant
from app.services.memories.advice import advise, is_foreign
from app.services.memories.write import remember
from app.services.recall.recall import recall
from app.services.runtime import Runtime
from app.services.tenancy.tenants import create_tenant

_SCOPE = "trial"
_TENANTS_SAMPLED = _SCOPES_SAMPLED = 20


def write_and_recall(runtime: Runtime) -> UUID:
    """Returns the id of the memory that was written, recalled and erased."""
    new = create_tenant(runtime, "trial", None, None)
    try:
        call = Call(runtime, runtime.authenticator.caller(new.api_key))
        draft = Draft(scope=_SCOPE, content="The spare key is under the blue flowerpot.")
        written = remember(call, draft).memory
        request = RecallRequest(scope=_SCOPE, query="Where is the spare key?", reinforce=False)
        recalled = [result.memory.id for result in recall(call, request).results]
    finally:
        forget_tenant(runtime, new.id)
    if written is None or recalled != [written.id]:
        raise SetupError(
            "The memory was stored, but recall did not return it.",
            "Check that RECOLLECT_EMBEDDING_MODEL is a model for sentence embeddings.",
        )
    return written.id


def sample_advice(runtime: Runtime) -> list[str]:
    """What the newest scopes of the newest tenants call for."""
    with runtime.database.shared() as tx:
        sample = tenants.page(tx, Paging.of(_TENANTS_SAMPLED, None)).items
    return advise(runtime.models, any(_has_foreign_scope(runtime, one.id) for one in sample))


def _has_foreign_scope(runtime: Runtime, tenant_id: UUID) -> bool:
    with runtime.database.tenant(tenant_id) as tx:
        return any(is_foreign(tx, id) for id in scopes.newest_ids(tx, _SCOPES_SAMPLED))
