"""A scope as a row, and back."""

from sqlalchemy import literal_column

from app.domain.index.state import IndexState, Rebuild
from app.domain.tenancy.policy import Policy
from app.domain.tenancy.scope import Scope
from app.repository.database.tables import scopes
from app.repository.database.transactions import AnyRow
from app.repository.policies import IN_FORCE

_COUNTERS = ("next_seq", "stored", "bytes", "active_model", "target_model", "embedded_before")
CHANGING = (*_COUNTERS, "index_versions", "indexed_trail", "rebuild")
SCOPE_COLUMNS = (
    *scopes.c[("id", "name", "trail", *CHANGING)],
    IN_FORCE.label("policy"),
    (scopes.c.policy != literal_column("'{}'")).label("has_own_policy"),
)


def scope_of(row: AnyRow) -> Scope:
    """From `SCOPE_COLUMNS` and the clock."""
    fields = row._asdict()
    versions, trail, rebuild = map(fields.pop, CHANGING[len(_COUNTERS) :])
    fields["indexes"] = IndexState(versions, trail, rebuild and Rebuild(**rebuild))
    fields["policy"] = Policy(**row.policy)
    return Scope(**fields)


def changing_values(scope: Scope) -> tuple[object, ...]:
    """For the columns of `CHANGING`."""
    indexes = scope.indexes
    rebuild = indexes.rebuild and indexes.rebuild._asdict()
    return *(getattr(scope, name) for name in _COUNTERS), indexes.versions, indexes.trail, rebuild
