"""A tenant: one customer of the service."""

from datetime import datetime
from uuid import UUID

from app.domain.fields import Output


class Tenant(Output):
    id: UUID
    name: str
    created_at: datetime
