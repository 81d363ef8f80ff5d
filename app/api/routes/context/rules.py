from typing import Annotated

from fastapi import Depends

from app.api.dependencies import TheCall
from app.api.guard import guarded_router
from app.domain.context.formats import Format
from app.domain.context.packing import Packed, TokenBudget
from app.domain.context.rules import rules_filter
from app.domain.fields import Fraction, Name, ScopeName
from app.domain.memories.filters import Filter
from app.domain.memories.view import MemoryView
from app.domain.paging import Page
from app.services.context import rules

router = guarded_router("rules")


async def _wanted(
    domain: Name | None = None, min_importance: Fraction = 0, include_drafts: bool = False
) -> Filter:
    return rules_filter(domain, min_importance, include_drafts)


_Wanted = Annotated[Filter, Depends(_wanted)]


@router.get("/procedures")
def list_procedures(scope: ScopeName, wanted: _Wanted, call: TheCall) -> Page[MemoryView]:
    """Up to 500 memories of type `procedure`, in the order that a prompt would have them."""
    return rules.list_rules(call, scope, wanted)


@router.get("/procedures/prompt")
def render_procedures(
    scope: ScopeName,
    wanted: _Wanted,
    call: TheCall,
    token_budget: TokenBudget = 1500,
    format: Format = "markdown",
) -> Packed:
    """The rules as a block for a system prompt. Only verified ones, unless you ask for drafts."""
    return rules.render_rules(call, scope, wanted, format, token_budget)
