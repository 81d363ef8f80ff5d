"""What routes take from a request. All are async, which spares each a trip to a thread."""

import json
import re
from typing import Annotated

from fastapi import Depends, Header, Query, Request

from app.api.guard import bearer_key
from app.domain.errors import Invalid
from app.domain.paging import Paging, TimePaging
from app.domain.tenancy.credentials import Attempt
from app.services.call import Call
from app.services.runtime import Runtime


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


async def _call(request: Request) -> Call:
    return Call(request.app.state.runtime, request.state.caller)


_Limit = Annotated[int, Query(ge=1, le=200)]
_Cursor = Annotated[str | None, Query(description="The last page's `next_cursor`.")]


async def _paging(limit: _Limit = 50, cursor: _Cursor = None) -> Paging:
    return Paging.of(limit, cursor)


async def _time_paging(limit: _Limit = 50, cursor: _Cursor = None) -> TimePaging:
    return TimePaging.of(limit, cursor)


async def _attempt(
    request: Request,
    idempotency_key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            min_length=1,
            max_length=256,
            description="Makes the write safe to send again for 24 hours.",
        ),
    ] = None,
) -> Attempt | None:
    if idempotency_key is None:
        return None
    target = [request.method, request.url.path, sorted(request.query_params.items())]
    try:
        canonical = json.dumps([*target, await request.json()], sort_keys=True)
    except RecursionError:
        raise Invalid("body: is nested too deeply") from None
    return Attempt.of(bearer_key(request), idempotency_key, canonical.encode())


async def _revisions(if_match: Annotated[str, Header(alias="If-Match")] = "*") -> list[int] | None:
    return None if if_match == "*" else list(map(int, re.findall(r"\b\d{1,9}\b", if_match)))


TheRevisions = Annotated[list[int] | None, Depends(_revisions)]
TheRuntime = Annotated[Runtime, Depends(_runtime)]
TheCall = Annotated[Call, Depends(_call)]
ThePaging = Annotated[Paging, Depends(_paging)]
TheTimePaging = Annotated[TimePaging, Depends(_time_paging)]
TheAttempt = Annotated[Attempt | None, Depends(_attempt)]


async def _write(call: TheCall, attempt: TheAttempt) -> Call:
    return Call(call.runtime, call.caller, attempt=attempt)


TheWrite = Annotated[Call, Depends(_write)]
"""A call that takes an `Idempotency-Key`."""
