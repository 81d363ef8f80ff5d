"""Storing what a coding agent did with a tool."""

from app.domain.context.observations import ToolEvent, observe
from app.domain.memories.write_result import WriteResult
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.domain.text.redaction import Redactor
from app.repository.tenancy import scopes
from app.services.memories.write import remember
from app.services.runtime import Runtime


def record_observation(
    runtime: Runtime, caller: Caller, event: ToolEvent, attempt: Attempt | None
) -> WriteResult:
    caller.require("write", event.scope)
    with runtime.database.tenant(caller.tenant_id) as tx:
        redactor = Redactor(scopes.policy_of(tx, event.scope).redact)
    result = remember(runtime, caller, observe(event, redactor), attempt)
    return result.model_copy(update={"redacted": sorted({*result.redacted, *redactor.found})})
