"""What each scope records of its indexes, and which parts of the graph a writer gave."""

from alembic import op

revision = "0010"
down_revision = "0009"

CHANGES = (
    """ALTER TABLE scopes
        ADD index_versions jsonb NOT NULL DEFAULT
            '{"keywords": 1, "fingerprints": 1, "entities": 1, "conflicts": 1, "vectors": 1}',
        ADD indexed_trail bigint NOT NULL DEFAULT 0,
        ADD rebuild jsonb""",
    "ALTER TABLE mentions ADD given boolean",
    "ALTER TABLE relations ADD given boolean",
)


def upgrade() -> None:
    for change in CHANGES:
        op.execute(change)
