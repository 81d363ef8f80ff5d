"""Policies are stored as the rules that were set, so that the others keep inheriting."""

from typing import Any

from sqlalchemy import ColumnElement, func, literal, select

from app.domain.fields import Input
from app.repository.database.tables import TENANT, Json, scopes, tenants

_OF_TENANT = select(tenants.c.policy).where(tenants.c.id == TENANT).scalar_subquery()
IN_FORCE = _OF_TENANT.op("||", return_type=Json)(scopes.c.policy)
"""For a row of `scopes`."""


def patched(stored: ColumnElement[Any], patch: Input) -> ColumnElement[Any]:
    changes = literal(patch.model_dump(mode="json", exclude_unset=True), Json)
    return func.jsonb_strip_nulls(stored.concat(changes))
