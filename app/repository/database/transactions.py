"""The connection pool, and the transaction that confines every query to one tenant."""

import select
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any
from uuid import UUID

import psycopg
from pgvector.psycopg import register_vector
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
from app.repository.database import topology
from app.repository.database.connection import Access, connection_options
from app.repository.database.failures import passing_cause
from app.repository.database.transaction_setup import Prelude, Timeouts

_POOL_WAIT_SECONDS = 5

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
    def __init__(self, access: Access, pool_size: int, timeouts: Timeouts) -> None:
        self.access = access
        self._options = connection_options(access.url)
        self._timeouts = timeouts
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=pool_size,
            max_overflow=0,
            pool_timeout=_POOL_WAIT_SECONDS,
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
        return self._transaction(tenant_id, search=True)

    def shared(self) -> AbstractContextManager[Transaction]:
        """A transaction for the global tables. It sees no tenant's rows."""
        return self._transaction(None)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, tenant_id: UUID | None, search: bool = False) -> Iterator[Transaction]:
        try:
            with self._engine.begin() as connection:
                driver = _driver(connection.connection.dbapi_connection)
                driver.prelude.send(driver, tenant_id, search)
                yield Transaction(connection, tenant_id)
        except Exception as error:
            if cause := passing_cause(error):
                raise Unavailable(f"{cause} Try again shortly.") from error
            raise

    def _connect(self) -> psycopg.Connection[Any]:
        # With autocommit, BEGIN can share a round trip with the settings. COMMIT is sent as ever.
        connection = _Driver.connect(**self._options, autocommit=True)
        with ExitStack() as on_failure:
            on_failure.callback(connection.close)
            found = topology.behind(connection)
            if found.pooled:
                # This also overrules a statement's own `prepare=True`.
                connection.prepare_threshold = None
            else:
                connection.execute("SET TIME ZONE 'UTC'")
            register_vector(connection)
            on_failure.pop_all()
        connection.prelude = Prelude(found, self.access.role, self._timeouts)
        connection.cursor_factory = _BinaryCursor
        return connection


class _Driver(psycopg.Connection[Any]):
    prelude: Prelude


class _BinaryCursor(psycopg.Cursor[Any]):
    """As text, the packed indexes would be twice the size and need decoding."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.format = psycopg.pq.Format.BINARY


def _driver(connection: object) -> _Driver:
    assert isinstance(connection, _Driver)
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
