"""A write and a recall from end to end, in a tenant that exists only for that."""

from uuid import UUID

from app.domain.draft import Draft
from app.domain.errors import SetupError
from app.domain.recall.request import RecallRequest
from app.services.call import Call
from app.services.ledger.forget import forget_tenant
from app.services.memories.write import remember
from app.services.recall.recall import recall
from app.services.runtime import Runtime
from app.services.tenancy.tenants import create_tenant

_SCOPE = "trial"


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
