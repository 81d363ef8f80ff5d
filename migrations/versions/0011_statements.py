"""Statements, which of them outdate which, and what people have said of them."""

from alembic import op

revision = "0011"
down_revision = "0010"

# They refer to a memory by its id, which stays the same when an older release merges scopes.
CHANGES = (
    """CREATE TABLE statements (
        tenant_id uuid NOT NULL,
        id uuid NOT NULL,
        memory_id uuid NOT NULL,
        scope_id bigint NOT NULL,
        seq integer NOT NULL,
        start integer NOT NULL,
        stop integer NOT NULL,
        weight smallint NOT NULL,
        of_other boolean NOT NULL,
        kind text NOT NULL,
        topics text[] NOT NULL,
        record bytea NOT NULL,
        PRIMARY KEY (tenant_id, id)
    )""",
    "CREATE INDEX statements_memory ON statements (tenant_id, memory_id)",
    "CREATE INDEX statements_weight ON statements (tenant_id, scope_id, weight, seq)",
    """CREATE TABLE outdatings (
        tenant_id uuid NOT NULL,
        earlier uuid NOT NULL,
        later uuid NOT NULL,
        chance real NOT NULL,
        checked boolean NOT NULL,
        PRIMARY KEY (tenant_id, earlier, later)
    )""",
    "CREATE INDEX outdatings_later ON outdatings (tenant_id, later)",
    "CREATE INDEX outdatings_unchecked ON outdatings (tenant_id, later) WHERE NOT checked",
    """CREATE TABLE rulings (
        tenant_id uuid NOT NULL,
        memory_id uuid NOT NULL,
        start integer NOT NULL,
        stop integer NOT NULL,
        state text NOT NULL,
        ruled_at timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, memory_id, start)
    )""",
)
REFERENCES = (
    ("statements", "memory_id", "memories"),
    ("rulings", "memory_id", "memories"),
    ("outdatings", "earlier", "statements"),
    ("outdatings", "later", "statements"),
)
TABLES = ("statements", "outdatings", "rulings")
ISOLATION = (
    "ALTER TABLE {} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
    """CREATE POLICY own_tenant ON {}
        USING (tenant_id = NULLIF(current_setting('recollect.tenant_id', true), '')::uuid)""",
    "CREATE POLICY owner_sees_all ON {} TO CURRENT_USER USING (true)",
)


def upgrade() -> None:
    for change in CHANGES:
        op.execute(change)
    for table, column, other in REFERENCES:
        op.execute(
            f"ALTER TABLE {table} ADD FOREIGN KEY (tenant_id, {column}) "
            f"REFERENCES {other} (tenant_id, id) ON DELETE CASCADE"
        )
    for table in TABLES:
        for change in ISOLATION:
            op.execute(change.format(table))
