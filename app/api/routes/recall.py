from app.api.dependencies import TheCaller, TheRuntime
from app.api.guard import guarded_router
from app.domain.recall import RecallRequest, Recollection
from app.services import recall as service

router = guarded_router("recall")


@router.post("/recall")
def recall(body: RecallRequest, runtime: TheRuntime, caller: TheCaller) -> Recollection:
    """The memories that matter for a query, best first."""
    return service.recall(runtime, caller, body)
