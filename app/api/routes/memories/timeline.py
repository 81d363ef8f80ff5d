from datetime import timedelta
from typing import Annotated, Literal
from uuid import UUID

from fastapi import Query
from pydantic import Field

from app.api.dependencies import TheCall, ThePaging
from app.api.guard import guarded_router
from app.api.selection import TheSelection
from app.domain.context.episodes import Episodes, Method
from app.domain.fields import Id, Input, Line, ScopeName
from app.domain.memories.detail import Detail
from app.domain.memories.view import MemoryView
from app.domain.paging import Page
from app.services.memories import timeline

router = guarded_router("memories")

_Reach = Annotated[int, Query(ge=0, le=100)]


class MemoryIds(Input):
    memory_ids: Annotated[list[Id], Field(min_length=1, max_length=200)]


@router.post("/memories/get")
def get_memories(body: MemoryIds, call: TheCall) -> Page[MemoryView]:
    """Several memories in full, in the order asked."""
    return timeline.get_many(call, body.memory_ids)


@router.get("/memories/{memory_id}/timeline")
def get_timeline(
    memory_id: UUID, call: TheCall, before: _Reach = 3, after: _Reach = 3, detail: Detail = "full"
) -> Page[MemoryView]:
    """A memory among its neighbours in time, earliest first: its session's, if it has one."""
    return timeline.get_timeline(call, memory_id, before, after, detail)


@router.get("/files")
def search_files(
    scope: ScopeName,
    path: Line,
    call: TheCall,
    paging: ThePaging,
    access: Literal["read", "modified", "any"] = "any",
) -> Page[MemoryView]:
    """The memories that name a file, by its path or the end of it."""
    return timeline.search_files(call, scope, path, access, paging)


@router.get("/episodes")
def get_episodes(
    scope: ScopeName,
    selection: TheSelection,
    call: TheCall,
    method: Method = "sequential",
    gap_minutes: Annotated[float, Query(gt=0, le=10**7)] = 60,
) -> Episodes:
    """The latest 500 memories that match, split at pauses and at shifts of subject."""
    gap = timedelta(minutes=gap_minutes)
    return timeline.get_episodes(call, scope, selection, method, gap)
