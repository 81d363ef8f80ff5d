from typing import Annotated, Literal

from fastapi import Path
from pydantic import Field, SkipValidation

from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.api.routes.memories.memories import BatchResults
from app.domain.context.formats import Format
from app.domain.context.observations import ToolEvent
from app.domain.context.packing import Packed, TokenBudget
from app.domain.context.request import Context, ContextOptions, ContextRequest
from app.domain.context.sessions.messages import Message, as_draft
from app.domain.context.sessions.session import Session
from app.domain.context.sessions.summary import SessionSummary
from app.domain.context.sessions.views import BriefingFormat
from app.domain.draft import Draft
from app.domain.errors import Refusal
from app.domain.fields import Input, Name, ScopeName
from app.domain.index.records import is_users
from app.domain.ledger.erasure import Wiped
from app.domain.memories.filters import parse_filters
from app.domain.memories.write_result import WriteResult
from app.domain.paging import Page
from app.services.context import observations, sessions
from app.services.context.context import build_context
from app.services.ledger import wipe
from app.services.memories import write

router = guarded_router("sessions")

# A session's id is the caller's own text, and may have slashes.
_SESSION = "/sessions/{session_id:path}"
SessionId = Annotated[Name, Path()]


class InScope(Input):
    scope: ScopeName


class Consented(InScope):
    user_requested: bool = False


class WipeRequest(Consented):
    dry_run: bool = False
    include_echoes: bool = False


class NewSession(Consented):
    session_id: Name | None = None
    """One is made up if you give none."""


class NewMessages(Consented):
    # Validated one by one in the route, so that a bad message is rejected alone.
    messages: Annotated[list[SkipValidation[Message]], Field(min_length=1)]
    index: Literal["now", "background"] = "now"
    context: ContextOptions | None = None
    """Also answer with a context for the last of the user's messages. This needs `read`."""


class StoredMessages(BatchResults):
    context: Context | None = None
    """If it was asked for, and the last of the user's messages was stored."""


@router.post("/sessions", status_code=201)
def start_session(body: NewSession, call: TheWrite) -> Session:
    """Start a session. Writing with a new `session_id` starts one too."""
    return sessions.start(call, body.scope, body.session_id, body.user_requested)


@router.get("/sessions")
def list_sessions(scope: ScopeName, call: TheCall, paging: ThePaging) -> Page[Session]:
    """The latest to have started comes first."""
    return sessions.list_sessions(call, scope, paging)


@router.post(f"{_SESSION}/messages")
def append_messages(session_id: SessionId, body: NewMessages, call: TheWrite) -> StoredMessages:
    """Store messages in OpenAI's or Anthropic's shape, one turn each."""
    call.caller.require("write", body.scope)
    if body.context:
        call.caller.require("read", body.scope)
    call.runtime.limits.check_batch(len(body.messages), "messages")
    shared = body.model_dump(include={"scope", "user_requested"})

    def turn(message: Message) -> Draft | Refusal:
        try:
            return as_draft(message, session_id=session_id, **shared)
        except Refusal as refusal:
            return refusal

    items, later = list(map(turn, body.messages)), body.index != "now"
    users = [
        (n, item) for n, item in enumerate(items) if isinstance(item, Draft) and is_users(item)
    ]
    if body.context and users:
        # What would refuse the context must do so before anything is stored.
        parse_filters(body.context.filters or {})
        call.runtime.limits.check_query(users[-1][1].content)
    results = write.remember_batch(call, items, background=later)
    answer = StoredMessages.of(results)
    if body.context and users and (said := results[users[-1][0]].memory):
        request = ContextRequest(
            **dict(body.context), scope=body.scope, session_id=session_id, query=said.content
        )
        if request.turns_in_prompt is not None:
            # The message is never its own context.
            in_prompt = max(request.turns_in_prompt, len(items) - users[-1][0])
            request = request.model_copy(update={"turns_in_prompt": in_prompt})
        return answer.model_copy(update={"context": build_context(call, request)})
    return answer


@router.post(f"{_SESSION}/end")
def end_session(session_id: SessionId, body: InScope, call: TheWrite) -> Session:
    """Mark a session as ended."""
    return sessions.end(call, body.scope, session_id)


@router.get(f"{_SESSION}/summary")
def get_session_summary(session_id: SessionId, scope: ScopeName, call: TheCall) -> SessionSummary:
    """What was asked, investigated, learned, completed and decided, and what is next."""
    return sessions.get_summary(call, scope, session_id)


@router.get(f"{_SESSION}/view")
def get_working_view(
    session_id: SessionId,
    scope: ScopeName,
    call: TheCall,
    token_budget: TokenBudget = 1500,
    format: Format = "markdown",
) -> Packed:
    """The latest turns whole, after extracts of the most important earlier ones."""
    return sessions.get_working_view(call, scope, session_id, format, token_budget)


@router.post(f"{_SESSION}/wipe")
def wipe_session(session_id: SessionId, body: WipeRequest, call: TheWrite) -> Wiped:
    """Keep a session's decisions as drafts, and erase its transcript. Needs `user_requested`."""
    return wipe.wipe(
        call, body.scope, session_id, body.user_requested, body.dry_run, echoes=body.include_echoes
    )


@router.get("/briefing")
def get_briefing(
    scope: ScopeName,
    call: TheCall,
    token_budget: TokenBudget = 1500,
    format: BriefingFormat = "markdown",
) -> Packed:
    """What the next session should know."""
    return sessions.get_briefing(call, scope, format, token_budget)


@router.post("/observations", status_code=201)
def observe_tool_use(body: ToolEvent, call: TheWrite) -> WriteResult:
    """Store a coding agent's post-tool-use event as one compact memory."""
    return observations.record_observation(call, body)
