from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from app.api.dependencies import TheRuntime
from app.api.guard import OperatorRoute
from app.services.operations.health import read_gauges
from app.telemetry.metrics import exposition

router = APIRouter(route_class=OperatorRoute, include_in_schema=False)


@router.get("/metrics")
def metrics(runtime: TheRuntime) -> PlainTextResponse:
    return PlainTextResponse(
        exposition(read_gauges(runtime)), media_type="text/plain; version=0.0.4"
    )
