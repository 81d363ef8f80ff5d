from typing import Literal

from fastapi import APIRouter

from app.api.dependencies import TheRuntime
from app.api.problems import DOCUMENTED
from app.domain.fields import Output
from app.services.operations import health

router = APIRouter(tags=["health"])


class Status(Output):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def check_alive() -> Status:
    """The process is running."""
    return Status()


@router.get("/readyz", responses={503: DOCUMENTED["503"]})
def check_ready(runtime: TheRuntime) -> Status:
    """The database answers, its migrations have run and the model is loaded."""
    health.check_ready(runtime)
    return Status()
