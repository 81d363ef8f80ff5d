"""On Citus, spreading the tables over the workers so that each tenant lives on one."""

from sqlalchemy import Connection, Table, exc, text

from app.domain.errors import SetupError
from app.repository.database import roles
from app.repository.database.tables import errands, metadata, schedule, tenants

# Every write reads or changes these, so they go where the tenant's rows are.
_OTHER_KEYS = {tenants: "id", schedule: "owner", errands: "owner"}

_LOCAL_TABLES = text(
    "SELECT name FROM unnest(CAST(:tables AS text[])) name "
    "WHERE CAST(name AS regclass) NOT IN (SELECT logicalrelid FROM pg_dist_partition)"
)
_REFERENCES = text(
    "SELECT CAST(confrelid AS regclass)::text FROM pg_constraint "
    "WHERE conrelid = CAST(:table AS regclass) AND contype = 'f' AND confrelid <> conrelid"
)
# NULL with no nodes at all, when Citus keeps the shards on the coordinator.
_HAS_ROOM = text("SELECT bool_or(isactive AND shouldhaveshards) FROM pg_dist_node")
_DISTRIBUTE = text("SELECT create_distributed_table(:table, :key, colocate_with => :beside)")
_DROP_COPY = text("SELECT truncate_local_data_after_distributing_table(:table)")


def shard_key(table: Table) -> str | None:
    """The column with the tenant's id. A table without one stays on the coordinator."""
    return "tenant_id" if "tenant_id" in table.c else _OTHER_KEYS.get(table)


def is_citus(connection: Connection) -> bool:
    query = text("SELECT FROM pg_extension WHERE extname = 'citus'")
    return connection.execute(query).first() is not None


def begin_changes(connection: Connection) -> None:
    """Call this first in a transaction that changes the schema."""
    # A worker's new tables and roles are visible only to the connection that made them.
    connection.execute(text("SET LOCAL citus.multi_shard_modify_mode = 'sequential'"))
    connection.execute(text("SET LOCAL citus.propagate_set_commands = 'local'"))


def distribute(connection: Connection) -> None:
    """Distribute the tables that are not yet, each after those that it refers to."""
    keys = {name: key for name, table in metadata.tables.items() if (key := shard_key(table))}
    local = set(connection.execute(_LOCAL_TABLES, {"tables": list(keys)}).scalars())
    moving = sorted(local)
    if moving and connection.execute(_HAS_ROOM).scalar() is False:
        raise SetupError(
            "The Citus cluster has no worker to hold the tables.",
            "Add each worker, in this database: SELECT citus_add_node('host', 5432)",
        )

    def spread(table: str) -> None:
        if table not in local:
            return
        local.remove(table)
        for referenced in connection.execute(_REFERENCES, {"table": table}).scalars().all():
            spread(referenced)
        beside = "none" if table == tenants.name else tenants.name
        connection.execute(_DISTRIBUTE, {"table": table, "key": keys[table], "beside": beside})

    for table in (tenants.name, *keys):
        spread(table)
    # Citus leaves a copy of any rows on the coordinator, where erasure would never reach it.
    for table in moving:
        connection.execute(_DROP_COPY, {"table": table})


def check_workers(connection: Connection, role: str | None) -> None:
    """Citus connects to the workers as the current role, which they may not let in."""
    if role:
        roles.become(connection, role)
    try:
        connection.execute(text("SELECT count(*) FROM tenants"))
    except exc.OperationalError as error:
        raise SetupError(
            f"A Citus worker cannot be reached: {str(error.orig).splitlines()[0]}",
            "Check that every worker runs, and lets the service's role in from the coordinator "
            "(pg_hba.conf, and pg_dist_authinfo for a password).",
        ) from None
