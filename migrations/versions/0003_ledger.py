"""The audit trail, conflicts, tombstones, the recall log and incidents."""

from alembic import op

revision = "0003"
down_revision = "0002"

CHANGES = """
ALTER TABLE tenants ADD erased_at timestamptz;

-- An erased scope keeps its row, without its name, so that its trail can still be found.
ALTER TABLE scopes ALTER name DROP NOT NULL, ADD trail uuid NOT NULL DEFAULT gen_random_uuid();
CREATE UNIQUE INDEX scopes_trail ON scopes (tenant_id, trail);

ALTER TABLE memories ADD redacted text[],
    ADD salt bytea NOT NULL DEFAULT uuid_send(gen_random_uuid());
CREATE INDEX memories_derived ON memories (tenant_id, scope_id, seq)
    WHERE derivation = 'resolution';

-- Merging scopes renumbers memories and what refers to them in one transaction.
ALTER TABLE usage ALTER CONSTRAINT usage_tenant_id_scope_id_seq_fkey DEFERRABLE;
ALTER TABLE votes ALTER CONSTRAINT votes_tenant_id_scope_id_seq_fkey DEFERRABLE;
ALTER TABLE vectors ALTER CONSTRAINT vectors_tenant_id_scope_id_seq_fkey DEFERRABLE;

CREATE TABLE topics (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    topic bigint NOT NULL,
    seq integer NOT NULL,
    PRIMARY KEY (tenant_id, scope_id, seq, topic),
    FOREIGN KEY (tenant_id, scope_id, seq) REFERENCES memories ON DELETE CASCADE DEFERRABLE
);
CREATE INDEX topics_latest ON topics (tenant_id, topic, scope_id, seq);

CREATE TABLE conflicts (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    seq integer NOT NULL,
    rival_seq integer NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    number bigserial,
    kind text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    resolution text,
    PRIMARY KEY (tenant_id, scope_id, seq, rival_seq),
    UNIQUE (tenant_id, id),
    FOREIGN KEY (tenant_id, scope_id, seq) REFERENCES memories ON DELETE CASCADE DEFERRABLE,
    FOREIGN KEY (tenant_id, scope_id, rival_seq) REFERENCES memories ON DELETE CASCADE DEFERRABLE
);
CREATE INDEX conflicts_rival ON conflicts (tenant_id, scope_id, rival_seq);

-- Scope 0 stands for the tenant itself: its keys and its policy.
CREATE TABLE audit_heads (
    tenant_id uuid NOT NULL REFERENCES tenants,
    scope_id bigint NOT NULL,
    length bigint NOT NULL,
    hash bytea NOT NULL,
    PRIMARY KEY (tenant_id, scope_id)
) WITH (fillfactor = 70);

CREATE TABLE audit (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    number bigint NOT NULL,
    at timestamptz NOT NULL,
    key_id uuid,
    subject_id uuid,
    related_id uuid,
    action text NOT NULL,
    fields text[],
    digest bytea,
    hash bytea NOT NULL,
    PRIMARY KEY (tenant_id, scope_id, number)
);
CREATE INDEX audit_subject ON audit (tenant_id, subject_id);

CREATE TABLE tombstones (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    erased_at timestamptz NOT NULL DEFAULT now(),
    kind text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);

CREATE TABLE recalls (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    key_id uuid NOT NULL,
    at timestamptz NOT NULL,
    scope_ids bigint[] NOT NULL,
    memory_ids uuid[] NOT NULL,
    abstained text,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX recalls_age ON recalls (tenant_id, at);

CREATE TABLE incidents (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    number bigserial,
    requested_by uuid NOT NULL,
    key_id uuid NOT NULL,
    since timestamptz NOT NULL,
    until timestamptz NOT NULL,
    action text NOT NULL,
    dry_run boolean NOT NULL,
    found integer NOT NULL,
    done integer NOT NULL DEFAULT 0,
    after_scope bigint NOT NULL DEFAULT 0,
    after_seq integer NOT NULL DEFAULT 0,
    sample uuid[] NOT NULL,
    finished boolean NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
"""

ISOLATION = """
ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_tenant ON {table}
    USING (tenant_id = NULLIF(current_setting('recollect.tenant_id', true), '')::uuid);
CREATE POLICY owner_sees_all ON {table} TO CURRENT_USER USING (true);
"""


def upgrade() -> None:
    op.execute(CHANGES)
    for table in (
        "topics",
        "conflicts",
        "audit_heads",
        "audit",
        "tombstones",
        "recalls",
        "incidents",
    ):
        op.execute(ISOLATION.format(table=table))
