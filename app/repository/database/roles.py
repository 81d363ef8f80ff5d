"""The service's database role: it owns nothing, and row-level security binds it."""

from psycopg import sql
from sqlalchemy import Connection, exc, text

from app.domain.errors import SetupError
from app.repository.database.tables import metadata

_QUEUE_TABLES = ("events", "jobs", "periodic_defers", "workers")
_APPEND_ONLY = ("audit", "tombstones")
_TWO_ROLES = (
    "Create a role for the service (CREATE ROLE recollect_service LOGIN PASSWORD '…'), put it in "
    "RECOLLECT_DATABASE_URL, and put the owner in RECOLLECT_MIGRATION_DATABASE_URL."
)


def is_owner(connection: Connection) -> bool:
    """Whether the connected role owns the tables, or would if it created them now."""
    owns = connection.execute(
        text("SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass(:table)"),
        {"table": "memories"},
    ).scalar()
    return owns is not False


def ensure_restricted_role(connection: Connection, *, login: bool) -> str:
    """Create the role that the owner's connections switch to, and return its name.

    Citus needs `login`, to connect to its workers as that role. The role has no password.
    """
    # Roles belong to the whole server, so each database gets its own.
    role: str = connection.execute(
        text("SELECT CAST('recollect_service_' || current_database() AS name)")
    ).scalar_one()
    exists = text("SELECT rolcanlogin FROM pg_roles WHERE rolname = :role")
    try:
        if (can_login := connection.execute(exists, {"role": role}).scalar()) is None:
            _run(connection, "CREATE ROLE {} NOLOGIN", role)
        if login and not can_login:
            _run(connection, "ALTER ROLE {} LOGIN", role)
        if not _can_become(connection, role):
            # By name, since CURRENT_USER here crashes some of Supabase's servers.
            user = connection.execute(text("SELECT current_user")).scalar_one()
            _run(connection, "GRANT {} TO {}", role, user)
    except exc.ProgrammingError:
        raise SetupError(
            f"This database user may not create or use the restricted role {role}.",
            f"Give it CREATEROLE, or use two roles. {_TWO_ROLES}",
        ) from None
    return role


def become(connection: Connection, role: str) -> None:
    _run(connection, "SET LOCAL ROLE {}", role)


def grant_service(connection: Connection, role: str, version_table: str) -> None:
    schemas = text(
        "SELECT nspname FROM pg_namespace WHERE nspname = current_schema() "
        "OR oid = (SELECT extnamespace FROM pg_extension WHERE extname = 'vector')"
    )
    for schema in connection.execute(schemas).scalars().all():
        _run(connection, "GRANT USAGE ON SCHEMA {} TO {}", schema, role)
    _run(connection, "GRANT SELECT ON {} TO {}", version_table, role)
    tables = [*metadata.tables, *(f"procrastinate_{name}" for name in _QUEUE_TABLES)]
    for table in tables:
        changes = "" if table in _APPEND_ONLY else ", UPDATE, DELETE"
        _run(connection, f"GRANT SELECT, INSERT{changes} ON {{}} TO {{}}", table, role)
    sequences = text(
        "SELECT s.relname FROM pg_class s JOIN pg_depend d ON d.objid = s.oid "
        "WHERE s.relkind = 'S' AND d.refobjid = ANY(CAST(:tables AS regclass[]))"
    )
    for sequence in connection.execute(sequences, {"tables": tables}).scalars().all():
        _run(connection, "GRANT USAGE ON SEQUENCE {} TO {}", sequence, role)


def check_restricted(connection: Connection, role: str | None) -> None:
    """Refuse a role, or else the connected one, that would see every tenant's rows."""
    name, is_superuser, bypasses, owns = connection.execute(
        text(
            "SELECT rolname, rolsuper, rolbypassrls, pg_has_role(r.oid, c.relowner, 'MEMBER') "
            "FROM pg_roles r, pg_class c "
            "WHERE rolname = coalesce(:role, current_user) AND c.oid = 'memories'::regclass"
        ),
        {"role": role},
    ).one()
    for applies, reason in (
        (is_superuser, "is a superuser"),
        (bypasses, "has BYPASSRLS"),
        (owns, "owns the tables"),
    ):
        if applies:
            raise SetupError(
                f"Refusing to serve: the role {name} {reason}, "
                "so it would bypass row-level security.",
                "Set only RECOLLECT_DATABASE_URL, to the owner, and the service switches to a "
                f"restricted role itself. Or use two roles. {_TWO_ROLES}",
            )
    unprotected = text(
        "SELECT min(relname) FROM pg_class WHERE oid = ANY(CAST(:tables AS regclass[])) "
        "AND NOT (relrowsecurity AND relforcerowsecurity)"
    )
    tables = [name for name, table in metadata.tables.items() if "tenant_id" in table.c]
    if table := connection.execute(unprotected, {"tables": tables}).scalar():
        raise SetupError(
            f"Refusing to serve: row-level security is switched off on the table {table}.",
            f"Run: ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
        )


def _can_become(connection: Connection, role: str) -> bool:
    # Postgres 16 made the right to switch to a role separate from membership of it.
    query = text(
        "SELECT pg_has_role(:role, CASE WHEN current_setting('server_version_num')::int >= 160000 "
        "THEN 'SET' ELSE 'MEMBER' END)"
    )
    return bool(connection.execute(query, {"role": role}).scalar_one())


def _run(connection: Connection, template: str, *names: str) -> None:
    quoted = (sql.Identifier(name).as_string().replace("%", "%%") for name in names)
    connection.exec_driver_sql(template.format(*quoted))
