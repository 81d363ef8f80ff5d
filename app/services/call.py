"""Who asks for a use case, and what it runs on."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from app.domain.index.records import Vectors
from app.domain.tenancy.access import Caller
from app.domain.tenancy.credentials import Attempt
from app.domain.tenancy.scope import Scope
from app.repository.database.transactions import Transaction
from app.repository.tenancy import scopes
from app.services.runtime import Runtime


@dataclass(frozen=True)
class Call:
    runtime: Runtime
    caller: Caller
    attempt: Attempt | None = field(default=None, kw_only=True)
    """Given for a write that came with an `Idempotency-Key`."""
    embedded: dict[tuple[str, str], Vectors] = field(default_factory=dict, kw_only=True)
    """The chunks' vectors of what this call has stored, by model and text."""

    def transaction(self) -> AbstractContextManager[Transaction]:
        """It sees the rows of the caller's tenant."""
        return self.runtime.database.tenant(self.caller.tenant_id)

    @contextmanager
    def reading(self, name: str) -> Iterator[tuple[Transaction, Scope | None]]:
        """For a caller who may read a scope. None if there is no such scope."""
        self.caller.require("read", name)
        with self.transaction() as tx:
            yield tx, scopes.named(tx, name)
