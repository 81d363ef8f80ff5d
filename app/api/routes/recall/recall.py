from typing import Literal

from fastapi.concurrency import run_in_threadpool

from app.api.dependencies import TheAttempt, TheCaller, TheRuntime
from app.api.guard import guarded_router
from app.domain.context.request import Context, ContextRequest
from app.domain.fields import Id, Input
from app.domain.memories.view import MemoryView
from app.domain.recall.request import Index, IndexRequest, RecallRequest, Recollection
from app.services.context import context
from app.services.lifecycle import feedback
from app.services.recall import recall as service

router = guarded_router("recall")


@router.post("/recall")
async def recall(body: RecallRequest, runtime: TheRuntime, caller: TheCaller) -> Recollection:
    """The memories that matter for a query, best first."""
    # As a plain function, FastAPI would make a second trip to a thread for the response.
    return await run_in_threadpool(service.recall, runtime, caller, body)


@router.post("/recall/index")
def recall_index(body: IndexRequest, runtime: TheRuntime, caller: TheCaller) -> Index:
    """Recall in at most 80 tokens a result. Fetch those that matter with `/v1/memories/get`."""
    return service.recall_index(runtime, caller, body)


@router.post("/context")
async def build_context(body: ContextRequest, runtime: TheRuntime, caller: TheCaller) -> Context:
    """Recall as text for a prompt, within a budget of tokens."""
    return await run_in_threadpool(context.build_context, runtime, caller, body)


class Feedback(Input):
    memory_id: Id
    vote: Literal["up", "down"]
    recall_id: Id | None = None
    """A vote counts once for each recall or, without one, once for each key."""


@router.post("/feedback")
def give_feedback(
    body: Feedback, runtime: TheRuntime, caller: TheCaller, attempt: TheAttempt
) -> MemoryView:
    """Vote on a memory, which moves it among its close rivals. A later vote replaces this one."""
    is_up = body.vote == "up"
    return feedback.vote(runtime, caller, body.memory_id, is_up, body.recall_id, attempt)
