"""Query parameters that say which memories a read is about."""

from typing import Annotated, Any

from fastapi import Depends, Query

from app.api.body import parse_json
from app.domain.errors import Invalid
from app.domain.fields import Name, Time, storable_json
from app.domain.memories.filters import Condition, Filter, Group, parse_filters
from app.domain.memories.selection import Selection
from app.domain.memory import Status


async def _selection(
    status: Status | None = None,
    key: Name | None = None,
    namespace: Name | None = None,
    session_id: Name | None = None,
    filters: Annotated[str | None, Query(description="As in recall, written as JSON.")] = None,
    as_of: Time | None = None,
    known_at: Time | None = None,
) -> Selection:
    named = {"status": status, "key": key, "namespace": namespace, "session_id": session_id}
    tests: list[Filter] = [Condition(name, (), "eq", v) for name, v in named.items() if v]
    if filters is not None:
        tests.append(parse_filters(_storable_filters(filters)))
    return Selection(Group("and", tuple(tests)), as_of, known_at, archived=status == "archived")


def _storable_filters(source: str) -> Any:
    try:
        return storable_json(parse_json(source, "filters"))
    except ValueError as error:
        raise Invalid(f"filters: {error}") from None


TheSelection = Annotated[Selection, Depends(_selection)]
