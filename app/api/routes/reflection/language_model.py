from uuid import UUID

from fastapi import APIRouter, Response

from app.api import problems
from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import ModelRoute, guarded_router
from app.domain.fields import ScopeName
from app.domain.memories.view import MemoryView
from app.domain.paging import Page
from app.domain.reflection.answers import Answer, AskRequest
from app.domain.reflection.run import Reflection, ReflectionRequest
from app.services.reflection import ask as asking
from app.services.reflection import requests

_calling, _reading = guarded_router("language model", ModelRoute), guarded_router("language model")
_UNUSABLE = problems.documented("The model's reply could not be used.")


@_calling.post("/ask", responses={502: _UNUSABLE})
def ask(body: AskRequest, call: TheCall) -> Answer:
    """An answer in words, with citations. When recall abstains, no model is called."""
    return asking.ask(call, body)


@_calling.post(
    "/reflections", responses={202: {"model": Reflection, "description": "It is running."}}
)
def reflect(body: ReflectionRequest, response: Response, call: TheWrite) -> Reflection:
    """Have the language model extract facts, classify, compress, distill or dream."""
    run = requests.reflect(call, body)
    response.status_code = 200 if run.finished else 202
    return run


@_reading.get("/reflections")
def list_reflections(scope: ScopeName, call: TheCall, paging: ThePaging) -> Page[Reflection]:
    """Those of the last thirty days, requested and automatic."""
    return requests.list_reflections(call, scope, paging)


@_reading.get("/reflections/{reflection_id}")
def get_reflection(reflection_id: UUID, call: TheCall) -> Reflection:
    """Its progress."""
    return requests.get_reflection(call, reflection_id)


@_reading.get("/undistilled")
def list_undistilled(scope: ScopeName, call: TheCall, paging: ThePaging) -> Page[MemoryView]:
    """The current stand-alone memories that have not been distilled."""
    return requests.list_undistilled(call, scope, paging)


router = APIRouter()
router.include_router(_calling)
router.include_router(_reading)
