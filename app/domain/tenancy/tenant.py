"""A tenant: one customer of the service, with what it may use and what it has used."""

from datetime import date, datetime
from typing import Annotated
from uuid import UUID

from pydantic import Field

from app.domain.fields import Input, Name, Output

_Limit = Annotated[int, Field(ge=1, le=10**15)] | None


class Quotas(Input):
    """Each is off until it is set, and holds across all replicas."""

    requests_per_minute: Annotated[int, Field(ge=1, le=10**7)] | None = None
    """A whole minute's requests may come at once."""
    memories: _Limit = None
    """Stored ones, superseded and archived ones too."""
    bytes: _Limit = None
    """Of their text, metadata and payloads."""
    queued: _Limit = None
    """Memories that wait for their vectors, and imports and runs that are under way."""
    tokens_per_day: _Limit = None
    """Of the language model, in and out. A day starts at midnight UTC."""


class Tenant(Output):
    id: UUID
    name: str
    created_at: datetime
    suspended_at: datetime | None
    limits: Quotas


class CreatedTenant(Tenant):
    api_key: str
    """Has every permission. It is shown only here."""


class TenantPatch(Input):
    name: Name | None = None
    suspended: bool | None = None
    """Its keys are refused, and its memories stay."""
    limits: Quotas | None = None
    """Omitted ones stay, and null lifts one, or all."""


class Holdings(Output):
    scopes: int
    memories: int
    bytes: int
    queued: int


class DailyRequests(Output):
    day: date
    """In UTC."""
    operation: str
    requests: int


class DailyTokens(Output):
    day: date
    tokens: int


class TenantUsage(Holdings):
    limits: Quotas
    requests: list[DailyRequests]
    """Those that were admitted."""
    tokens: list[DailyTokens]
    """What the language model read and wrote for it."""
