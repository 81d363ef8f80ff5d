"""Doing a write once, however often it is sent."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from app.domain.credentials import Attempt
from app.domain.errors import Conflict, Gone
from app.repository import idempotency
from app.repository.database import Transaction

Result = TypeVar("Result")


def once(
    tx: Transaction, attempt: Attempt | None, kind: type[Result], write: Callable[[], Result]
) -> Result:
    """Run `write`, or return what it gave before. Its result is stored, so it must be ids only."""
    if attempt is None:
        return write()
    adapter: TypeAdapter[Result] = _adapter(kind)  # type: ignore[arg-type]
    if earlier := idempotency.claim(tx, attempt):
        if earlier.request != attempt.request:
            raise Conflict("Idempotency-Key: was already used for a different request")
        return adapter.validate_python(earlier.result)
    result = write()
    idempotency.complete(tx, attempt, adapter.dump_python(result, mode="json"))
    return result


def erased_since() -> Gone:
    return Gone("Idempotency-Key: what this request stored has since been erased")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
