from uuid import UUID

from fastapi import Response

from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import ScopeName
from app.domain.knowledge.patterns import Patterns
from app.domain.lifecycle.maintenance import Run, RunRequest
from app.domain.memories.gate import Score, ScoreRequest
from app.domain.paging import Page
from app.services.lifecycle.maintenance import requests
from app.services.memories import gate

router = guarded_router("maintenance")


@router.post("/maintenance/runs", responses={202: {"model": Run, "description": "It is running."}})
def run_maintenance(body: RunRequest, response: Response, call: TheWrite) -> Run:
    """Run the scheduler's passes now, on one scope or on all."""
    run = requests.start_run(call, body)
    response.status_code = 200 if run.finished else 202
    return run


@router.get("/maintenance/runs")
def list_runs(call: TheCall, paging: ThePaging, scope: ScopeName | None = None) -> Page[Run]:
    """The runs of the last thirty days, requested and scheduled."""
    return requests.list_runs(call, scope, paging)


@router.get("/maintenance/runs/{run_id}")
def get_run(run_id: UUID, call: TheCall) -> Run:
    """Its progress."""
    return requests.get_run(call, run_id)


@router.get("/patterns")
def get_patterns(scope: ScopeName, call: TheCall) -> Patterns:
    """Recurring themes and sequences among a scope's latest 500 memories."""
    return requests.get_patterns(call, scope)


@router.post("/importance")
def score_importance(body: ScoreRequest, call: TheCall) -> Score:
    """How a text would be scored, signal by signal. Nothing is stored."""
    return gate.score(call, body)
