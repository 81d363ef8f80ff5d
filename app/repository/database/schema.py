"""Bringing a database up to date, and deciding which role serves from it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from psycopg.errors import DeadlockDetected, LockNotAvailable
from sqlalchemy import Connection, exc, text

from app.domain.errors import SetupError
from app.repository.database import roles, sharding, topology
from app.repository.database.connection import Access, unpooled_engine

log = logging.getLogger(__name__)

_OLDEST_POSTGRES = 15
_MIGRATION_LOCK = 0x7265636F6C6C
# Below Postgres's deadlock_timeout, so that in a deadlock the migration yields, not the request.
_LOCK_WAIT_MILLISECONDS = 800
_PAUSE_SECONDS = (1, 2, 4, 8, 15, 30, 30)
_PACKAGE = Path(__file__).parents[2]


class _Blocked(SetupError):
    pass


def prepare(url: str, owner_url: str | None) -> Access:
    """Migrate if the role may, and return an access that row-level security applies to."""
    access = _set_up_patiently(url, owner_url)
    with _connect(url) as connection:
        roles.check_restricted(connection, access.role)
        if sharding.is_citus(connection):
            sharding.check_workers(connection, access.role)
    return access


def _set_up_patiently(url: str, owner_url: str | None) -> Access:
    """Requests queue behind a migration that waits for a lock, so it gives way and tries again."""
    for pause in _PAUSE_SECONDS:
        try:
            return _set_up(url, owner_url)
        except _Blocked:
            log.warning("A table that the migration needs is in use. Trying again in %s s.", pause)
            time.sleep(pause)
    return _set_up(url, owner_url)


def _set_up(url: str, owner_url: str | None) -> Access:
    # Asked first, since a pooler may have no second connection to give during the migration.
    user = _user_of(url) if owner_url else None
    with _connect(owner_url or url) as connection:
        _take_turn(connection)
        if path := topology.path_to_pgvector(connection.connection.driver_connection):
            connection.execute(
                text("SELECT set_config('search_path', :path, true)"), {"path": path}
            )
        if not roles.is_owner(connection):
            if _is_behind(connection):
                raise SetupError(
                    "The database needs a migration, and this role does not own its tables.",
                    "Run `recollect migrate` with RECOLLECT_MIGRATION_DATABASE_URL set to the "
                    "owner.",
                )
            return Access(url)
        if citus := sharding.is_citus(connection):
            sharding.begin_changes(connection)
        connection.execute(text(f"SET LOCAL lock_timeout = {_LOCK_WAIT_MILLISECONDS}"))
        _migrate(connection)
        if citus:
            sharding.distribute(connection)
        role = user or roles.ensure_restricted_role(connection, login=citus)
        roles.grant_service(connection, role, _version_table(connection))
        return Access(url, None if user else role)


def _take_turn(connection: Connection) -> None:
    """Wait for any other replica's migration, however long. This wait holds up no request."""
    # Whatever the server's defaults, the next statement must see what that migration did.
    connection.execute(text("SET TRANSACTION ISOLATION LEVEL READ COMMITTED"))
    connection.execute(text("SET LOCAL statement_timeout = 0"))
    connection.execute(text("SET LOCAL lock_timeout = 0"))
    # The lock ends with the transaction, so it works through a pooler.
    connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})


def _migrate(connection: Connection) -> None:
    if not _is_behind(connection):
        return
    _check_server(connection)
    _ensure_pgvector(connection)
    config = _config()
    config.attributes.update(connection=connection, version_table=_version_table(connection))
    command.upgrade(config, "head")


def _is_behind(connection: Connection) -> bool:
    """A revision that this release does not know is a later one, which stays compatible."""
    _head, *older = (
        script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()
    )
    options = {"version_table": _version_table(connection)}
    context = MigrationContext.configure(connection, opts=options)
    return context.get_current_revision() in (None, *older)


def _version_table(connection: Connection) -> str:
    """Alembic's usual one, where every release looks, unless another application had it first."""
    own, usual, migrated = (
        connection.execute(text("SELECT to_regclass(:name)"), {"name": name}).scalar()
        for name in ("recollect_version", "alembic_version", "procrastinate_jobs")
    )
    return "recollect_version" if own or (usual and not migrated) else "alembic_version"


def _config() -> Config:
    # The wheel carries the migrations inside the package; a checkout keeps them beside it.
    folder = _PACKAGE / "migrations"
    config = Config()
    location = folder if folder.is_dir() else _PACKAGE.parent / "migrations"
    config.set_main_option("script_location", str(location).replace("%", "%%"))
    return config


def _check_server(connection: Connection) -> None:
    major = connection.execute(text("SHOW server_version_num")).scalar_one()[:-4]
    if int(major) < _OLDEST_POSTGRES:
        raise SetupError(
            f"The server runs Postgres {major}.", f"Use Postgres {_OLDEST_POSTGRES} or newer."
        )
    if (encoding := connection.execute(text("SHOW server_encoding")).scalar_one()) != "UTF8":
        raise SetupError(
            f"The database's encoding is {encoding}.",
            "Create it with: CREATE DATABASE recollect ENCODING 'UTF8' TEMPLATE template0",
        )


def _ensure_pgvector(connection: Connection) -> None:
    try:
        # On Citus, even IF NOT EXISTS needs the extension's owner.
        if not connection.execute(
            text("SELECT 1 FROM pg_extension WHERE extname = 'vector'")
        ).all():
            connection.execute(text("CREATE EXTENSION vector"))
    except exc.DBAPIError as error:
        raise SetupError(
            f"pgvector could not be enabled: {_cause(error)}",
            "Install pgvector 0.7 or newer on the server, then run this once in the database "
            "as its administrator: CREATE EXTENSION vector",
        ) from None
    if connection.execute(text("SELECT to_regtype('halfvec')")).scalar() is None:
        raise SetupError(
            "pgvector's `halfvec` type was not found.",
            "Update pgvector to 0.7 or newer (ALTER EXTENSION vector UPDATE).",
        )


def _user_of(url: str) -> str:
    with _connect(url) as connection:
        user: str = connection.execute(text("SELECT current_user")).scalar_one()
    return user


@contextmanager
def _connect(url: str) -> Iterator[Connection]:
    try:
        with unpooled_engine(url).begin() as connection:
            yield connection
    except exc.OperationalError as error:
        if isinstance(error.orig, LockNotAvailable | DeadlockDetected):
            raise _Blocked(
                "The migration could not lock a table that is in use, and changed nothing.",
                "Wait for the long transaction that pg_stat_activity shows, such as a backup, "
                "or end it. Then run `recollect migrate`.",
            ) from None
        raise SetupError(
            f"The database cannot be reached: {_cause(error)}",
            "Check that Postgres is running, and the host, port, user, password and database in "
            "RECOLLECT_DATABASE_URL. Unset it to use the embedded Postgres.",
        ) from None
    except (exc.DBAPIError, psycopg.Error) as error:
        raise SetupError(
            f"The database could not be set up: {_cause(error)}",
            "Use a database of Recollect's own, and connect as its owner or set "
            "RECOLLECT_MIGRATION_DATABASE_URL to its owner.",
        ) from None


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).splitlines()[0]
