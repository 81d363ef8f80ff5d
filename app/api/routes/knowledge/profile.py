from uuid import UUID

from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.context.formats import Format
from app.domain.context.packing import Packed, TokenBudget
from app.domain.context.profile_prompt import Template
from app.domain.fields import Name, ScopeName, Time
from app.domain.knowledge.coverage import Assessment, Gap, NewGap
from app.domain.knowledge.profile import Owner, Profile, Subject
from app.domain.lifecycle.analytics import Analytics
from app.domain.memories.selection import Selection
from app.domain.paging import Page
from app.services.knowledge import gaps, profile
from app.services.lifecycle import analytics

router = guarded_router("profile")


@router.get("/profile")
def get_profile(
    scope: ScopeName,
    call: TheCall,
    owner: Owner = "user",
    speaker: Name | None = None,
    as_of: Time | None = None,
) -> Profile:
    """The scope's owner in outline, from their own sentences."""
    subject, selection = Subject(owner, speaker), Selection(as_of=as_of)
    return profile.get_profile(call, scope, subject, selection)


@router.get("/profile/prompt")
def render_profile(
    scope: ScopeName,
    call: TheCall,
    template: Template = "user",
    speaker: Name | None = None,
    token_budget: TokenBudget = 500,
    format: Format = "markdown",
) -> Packed:
    """The user's profile or, with the `identity` template, the agent's own, for a prompt."""
    subject = Subject("agent" if template == "identity" else "user", speaker)
    return profile.get_prompt(call, scope, subject, format, token_budget)


@router.get("/profile/knowledge")
def assess_knowledge(
    scope: ScopeName, call: TheCall, topic: Name | None = None
) -> Page[Assessment]:
    """For each topic: how much is known, how sure it is, and how contested."""
    return profile.get_knowledge(call, scope, topic)


@router.post("/gaps", status_code=201)
def declare_gap(body: NewGap, call: TheWrite) -> Gap:
    """Note a topic that the scope ought to know about."""
    return gaps.declare(call, body)


@router.get("/gaps")
def list_gaps(scope: ScopeName, call: TheCall, paging: ThePaging) -> Page[Gap]:
    """Declared topics and, where the policy allows, those on which recall abstained."""
    return gaps.list_gaps(call, scope, paging)


@router.delete("/gaps/{gap_id}", status_code=204)
def delete_gap(gap_id: UUID, call: TheWrite) -> None:
    """Remove a gap."""
    gaps.remove(call, gap_id)


@router.get("/analytics")
def get_analytics(scope: ScopeName, call: TheCall, now: Time | None = None) -> Analytics:
    """A health score with its parts, and what the scope is made of."""
    return analytics.get_analytics(call, scope, now)
