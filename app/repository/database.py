"""The connection pool, and the transaction that confines every query to one tenant."""

import select
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from uuid import UUID

import psycopg
from pgvector.psycopg import register_vector
from psycopg import sql
from psycopg.rows import RowFactory, namedtuple_row, tuple_row
from sqlalchemy import (
    ClauseElement,
    Connection,
    CursorResult,
    Executable,
    Row,
    create_engine,
    event,
    exc,
)
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from app.domain.errors import Unavailable
from app.repository.connection import Access, connection_options

# Every query here is an index look-up inside one scope. Statistics for the whole table
# misjudge that, and a plan made while a table was small would outlive its growth.
_PLANNER_SETTINGS = (
    "SET LOCAL enable_seqscan = off; SET LOCAL jit = off; "
    "SET LOCAL max_parallel_workers_per_gather = 0"
)
_PLAN_ONCE = "; SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL enable_bitmapscan = off"

AnyRow = Row[*tuple[Any, ...]]


class Precompiled:
    """A statement that goes straight to the driver, for the few that every recall runs.

    Its values must be ones that psycopg adapts by itself. Its rows are tuples, named or not.
    """

    def __init__(self, statement: ClauseElement, *, named: bool = True) -> None:
        self.row_factory: RowFactory[Any] = namedtuple_row if named else tuple_row
        compiled = statement.compile(dialect=PGDialect_psycopg())  # type: ignore[no-untyped-call]
        self.text = str(compiled).encode()
        self.constants = compiled.params or {}


class Transaction:
    def __init__(self, connection: Connection, tenant_id: UUID | None) -> None:
        self.connection = connection
        self._tenant = {"tenant": tenant_id}

    def run(self, statement: Executable, **values: object) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, values | self._tenant)

    def fetch(self, statement: Precompiled, **values: object) -> list[Any]:
        with self.driver.cursor(row_factory=statement.row_factory) as cursor:
            arguments = {**statement.constants, **values, **self._tenant}
            return cursor.execute(statement.text, arguments, prepare=True).fetchall()

    def run_many(self, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self.connection.execute(statement, [{**row, **self._tenant} for row in rows])

    @property
    def driver(self) -> psycopg.Connection[Any]:
        return _driver(self.connection.connection.dbapi_connection)


class Database:
    def __init__(self, access: Access, pool_size: int) -> None:
        self.access = access
        self._options = connection_options(access.url)
        self._prelude = f"BEGIN; {_PLANNER_SETTINGS}"
        if access.role:
            self._prelude += f"; SET LOCAL ROLE {sql.Identifier(access.role).as_string()}"
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=pool_size,
            max_overflow=0,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            use_native_hstore=False,
            # Parameters are users' text, which must stay out of errors and logs.
            hide_parameters=True,
        )
        event.listen(self._engine, "checkout", _discard_if_hung_up)

    def tenant(self, tenant_id: UUID) -> AbstractContextManager[Transaction]:
        """A transaction that sees one tenant's rows. It commits unless its block raises."""
        return self._transaction(tenant_id)

    def searching(self, tenant_id: UUID) -> AbstractContextManager[Transaction]:
        """The same for recall, whose statements take longer to plan than to run."""
        return self._transaction(tenant_id, _PLAN_ONCE)

    def shared(self) -> AbstractContextManager[Transaction]:
        """A transaction for the global tables. It sees no tenant's rows."""
        return self._transaction(None)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, tenant_id: UUID | None, settings: str = "") -> Iterator[Transaction]:
        # SET LOCAL takes no parameters. Unlike set_config(), it reaches the workers of a sharded
        # database, and unlike SET it cannot leak to a pooler's next client.
        tenant = sql.Literal(str(tenant_id or "")).as_string()
        try:
            with self._engine.begin() as connection:
                transaction = Transaction(connection, tenant_id)
                with psycopg.Cursor(transaction.driver) as cursor:
                    cursor.execute(
                        f"{self._prelude}{settings}; SET LOCAL recollect.tenant_id = {tenant}",
                        prepare=False,
                    )
                yield transaction
        except (exc.OperationalError, exc.TimeoutError, psycopg.OperationalError) as error:
            raise Unavailable("The database is not available. Try again shortly.") from error

    def _connect(self) -> psycopg.Connection[Any]:
        # With autocommit, BEGIN can share a round trip with the settings. COMMIT is sent as ever.
        connection = psycopg.connect(**self._options, autocommit=True)
        register_vector(connection)
        connection.execute("SET TIME ZONE 'UTC'")
        connection.cursor_factory = _BinaryCursor
        return connection


class _BinaryCursor(psycopg.Cursor[Any]):
    """As text, the packed indexes would be twice the size and need decoding."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.format = psycopg.pq.Format.BINARY


def _driver(connection: object) -> psycopg.Connection[Any]:
    assert isinstance(connection, psycopg.Connection)
    return connection


def _discard_if_hung_up(connection: object, *_: object) -> None:
    """An idle connection is readable only once its server has gone. This costs no round trip."""
    driver = _driver(connection)
    if driver.closed:
        raise exc.DisconnectionError
    poller = select.poll()
    poller.register(driver.fileno(), select.POLLIN)
    if poller.poll(0):
        raise exc.DisconnectionError
