"""Policies are stored as the rules that were set, so that the others keep inheriting."""

from typing import Any

from sqlalchemy import ColumnElement, func, literal

from app.domain.policy import PolicyPatch
from app.repository.tables import Json


def patched(stored: ColumnElement[Any], patch: PolicyPatch) -> ColumnElement[Any]:
    changes = literal(patch.model_dump(mode="json", exclude_unset=True), Json)
    return func.jsonb_strip_nulls(stored.concat(changes))
