"""Bringing a database up to date, and deciding which role serves from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, text

from app.domain.errors import SetupError
from app.repository import roles
from app.repository.connection import Access, unpooled_engine

_OLDEST_POSTGRES = 15
_MIGRATION_LOCK = 0x7265636F6C6C
_PACKAGE = Path(__file__).parents[1]


def prepare(url: str, owner_url: str | None) -> Access:
    """Migrate if the role may, and return an access that row-level security applies to."""
    with _connect(owner_url or url) as connection:
        # Replicas that start together take turns.
        connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
        access = Access(url)
        if roles.is_owner(connection):
            _migrate(connection)
            if owner_url is None:
                access = Access(url, roles.ensure_restricted_role(connection))
            roles.grant_service(connection, access.role or _user_of(url))
        elif _is_behind(connection):
            raise SetupError(
                "The database needs a migration, and this role does not own its tables.",
                "Run `recollect migrate` with RECOLLECT_MIGRATION_DATABASE_URL set to the owner.",
            )
    with _connect(url) as connection:
        roles.check_restricted(connection, access.role)
    return access


def _migrate(connection: Connection) -> None:
    if not _is_behind(connection):
        return
    _check_server(connection)
    _ensure_pgvector(connection)
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _is_behind(connection: Connection) -> bool:
    """A revision that this release does not know is a later one, which stays compatible."""
    _head, *older = (
        script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()
    )
    return MigrationContext.configure(connection).get_current_revision() in (None, *older)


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
        connection.execute(text("CREATE EXTENSION IF NOT EXISTS vector"))
    except exc.DBAPIError as error:
        raise SetupError(
            f"pgvector could not be enabled: {_cause(error)}",
            "Install pgvector 0.7 or newer on the server, then run this once in the database "
            "as its administrator: CREATE EXTENSION vector",
        ) from None
    if connection.execute(text("SELECT to_regtype('halfvec')")).scalar() is None:
        raise SetupError(
            "pgvector's `halfvec` type was not found.",
            "Update pgvector to 0.7 or newer (ALTER EXTENSION vector UPDATE), "
            "and keep its schema on the search path.",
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
