"""Answering a question in words."""

from zoneinfo import ZoneInfo

from app.domain.errors import Invalid
from app.domain.reflection import answers
from app.domain.reflection.answers import DO_NOT_REMEMBER, Answer, AskRequest
from app.repository.memories import memories
from app.repository.tenancy import scopes
from app.services.call import Call
from app.services.context.context import build_context
from app.services.reflection.consultation import Consultation, require_switch

_FITS_A_MEMORY = 100


def ask(call: Call, request: AskRequest) -> Answer:
    for name in request.scopes:
        call.caller.require("read", name)
    consultation = Consultation(call.runtime, call.caller.tenant_id)
    with call.transaction() as tx:
        require_switch([scopes.policy_of(tx, name) for name in request.scopes])
        zones = (scope.policy.timezone for scope in scopes.find(tx, request.scopes))
        zone = ZoneInfo(request.timezone or next(zones, "UTC"))
    context = build_context(call, request.for_context())
    if not (context.abstained or context.memory_ids) and request.token_budget < _FITS_A_MEMORY:
        raise Invalid("token_budget: is too small to hold a memory")
    unanswered = Answer(
        answer=DO_NOT_REMEMBER,
        citations=[],
        abstained=context.abstained or "no_candidates",
        recall_id=context.recall_id,
    )
    if context.abstained or not context.memory_ids:
        return unanswered

    reply = consultation.ask(answers.prompt(request, context, zone))
    ids = answers.cited_ids(reply, context)
    with call.transaction() as tx:
        # Read again, since one may have been erased while the model thought.
        cited = list(memories.by_ids(tx, ids).values())
    if not ids or len(cited) < len(ids):
        return unanswered.model_copy(
            update={"abstained": "unsupported", "model": consultation.model}
        )
    return Answer(
        answer=reply.answer.strip(),
        citations=ids,
        abstained=None,
        unsupported=answers.unsupported(reply, request.query, cited, zone),
        recall_id=context.recall_id,
        model=consultation.model,
    )
