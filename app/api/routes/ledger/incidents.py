from uuid import UUID

from fastapi import Response

from app.api.dependencies import TheCall, TheWrite
from app.api.guard import guarded_router
from app.domain.ledger.incident import Incident, IncidentRequest
from app.domain.recall.log import LoggedRecall
from app.services.ledger import incidents
from app.services.recall import recall

router = guarded_router("incidents")


@router.post("/incidents", responses={202: {"model": Incident, "description": "It is running."}})
def open_incident(body: IncidentRequest, response: Response, call: TheWrite) -> Incident:
    """Archive, revert or erase every memory that one key wrote in a span of time."""
    incident = incidents.open_incident(call, body)
    response.status_code = 200 if incident.finished else 202
    return incident


@router.get("/incidents/{incident_id}")
def get_incident(incident_id: UUID, call: TheCall) -> Incident:
    """Its progress."""
    return incidents.get_incident(call, incident_id)


@router.get("/recalls/{recall_id}")
def get_recall(recall_id: UUID, call: TheCall) -> LoggedRecall:
    """The ids that a recall of the last three days returned."""
    return recall.get_recall(call, recall_id)
