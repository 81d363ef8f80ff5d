"""Storing what a coding agent did with a tool."""

from app.domain.context.observations import ToolEvent, observe
from app.domain.memories.write_result import WriteResult
from app.domain.text.redaction import Redactor
from app.repository.tenancy import scopes
from app.services.call import Call
from app.services.memories.write import remember


def record_observation(call: Call, event: ToolEvent) -> WriteResult:
    call.caller.require("write", event.scope)
    with call.transaction() as tx:
        redactor = Redactor(scopes.policy_of(tx, event.scope).redact)
    result = remember(call, observe(event, redactor))
    return result.model_copy(update={"redacted": sorted({*result.redacted, *redactor.found})})
