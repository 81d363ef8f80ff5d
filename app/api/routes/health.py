from typing import Literal

from fastapi import APIRouter

from app.api.dependencies import TheRuntime
from app.api.problems import DOCUMENTED
from app.domain.fields import Output
from app.services.health import check_ready

router = APIRouter(tags=["health"])


class Health(Output):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def alive() -> Health:
    """The process is running."""
    return Health()


@router.get("/readyz", responses={503: DOCUMENTED["503"]})
def ready(runtime: TheRuntime) -> Health:
    """The database answers, its migrations have run and the model is loaded."""
    check_ready(runtime)
    return Health()
