"""Tenants, keys, scopes, memories and their indexes."""

from alembic import op

revision = "0002"
down_revision = "0001"

TABLES = """
CREATE TABLE tenants (
    id uuid PRIMARY KEY,
    number bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    policy jsonb NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    number bigserial,
    secret_hash bytea NOT NULL,
    name text,
    grants jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz,
    revoked_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, secret_hash)
);

CREATE TABLE idempotency_records (
    tenant_id uuid NOT NULL REFERENCES tenants,
    token bytea NOT NULL,
    request bytea NOT NULL,
    result jsonb,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, token)
);

CREATE TABLE scopes (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id bigserial,
    name text COLLATE "C" NOT NULL,
    policy jsonb NOT NULL DEFAULT '{}',
    next_seq integer NOT NULL DEFAULT 0,
    stored integer NOT NULL DEFAULT 0,
    active_model text,
    target_model text,
    embedded_before integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name)
) WITH (fillfactor = 70);

CREATE TABLE memories (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    seq integer NOT NULL,
    revision integer NOT NULL,
    id uuid NOT NULL,
    chain_id uuid NOT NULL,
    key_id uuid NOT NULL,
    created_at timestamptz NOT NULL,
    occurred_at timestamptz NOT NULL,
    valid_from timestamptz NOT NULL,
    valid_to timestamptz,
    expires_at timestamptz,
    importance double precision NOT NULL,
    confidence double precision,
    fingerprint bigint,
    supersedes uuid,
    superseded_by uuid,
    pinned boolean NOT NULL,
    user_requested boolean NOT NULL,
    gate boolean NOT NULL,
    type text NOT NULL,
    status text NOT NULL,
    channel text NOT NULL,
    derivation text NOT NULL,
    namespace text,
    key text,
    session_id text,
    speaker text,
    role text,
    subject text,
    domain text,
    observation_type text,
    receipt_hash bytea NOT NULL,
    content_hash bytea NOT NULL,
    content text NOT NULL,
    title text,
    abstract text,
    overview text,
    facts text[],
    tags text[],
    concepts text[],
    files_read text[],
    files_modified text[],
    citations uuid[],
    parents uuid[],
    metadata jsonb,
    evidence jsonb,
    term_hashes bigint[] NOT NULL,
    PRIMARY KEY (tenant_id, scope_id, seq),
    UNIQUE (tenant_id, id),
    FOREIGN KEY (tenant_id, scope_id) REFERENCES scopes
);
CREATE INDEX memories_chain ON memories (tenant_id, chain_id, valid_from);
CREATE INDEX memories_fingerprint ON memories (tenant_id, fingerprint)
    WHERE fingerprint IS NOT NULL AND valid_to IS NULL;
CREATE UNIQUE INDEX memories_key_head ON memories (tenant_id, key, scope_id, namespace)
    NULLS NOT DISTINCT WHERE key IS NOT NULL AND valid_to IS NULL;
CREATE INDEX memories_maybe_hidden ON memories (tenant_id, scope_id, seq)
    INCLUDE (valid_to, status, expires_at)
    WHERE valid_to IS NOT NULL OR status = 'archived' OR expires_at IS NOT NULL;

CREATE TABLE usage (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    seq integer NOT NULL,
    recalls integer NOT NULL,
    reinforcements integer NOT NULL,
    votes integer NOT NULL DEFAULT 0,
    last_used_at timestamptz,
    PRIMARY KEY (tenant_id, scope_id, seq),
    FOREIGN KEY (tenant_id, scope_id, seq) REFERENCES memories ON DELETE CASCADE
) WITH (fillfactor = 70);

CREATE TABLE votes (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    seq integer NOT NULL,
    voter uuid NOT NULL,
    vote integer NOT NULL,
    PRIMARY KEY (tenant_id, scope_id, seq, voter),
    FOREIGN KEY (tenant_id, scope_id, seq) REFERENCES memories ON DELETE CASCADE
);

CREATE TABLE vectors (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    seq integer NOT NULL,
    chunk integer NOT NULL,
    model text NOT NULL,
    embedding halfvec NOT NULL,
    PRIMARY KEY (tenant_id, scope_id, seq, model, chunk),
    FOREIGN KEY (tenant_id, scope_id, seq) REFERENCES memories ON DELETE CASCADE
);
ALTER TABLE vectors ALTER embedding SET STORAGE PLAIN;
"""

# Each row holds the packed records of one block of sequence numbers, and grows by appending.
# The free space lets an append stay in its page; the rest keeps rows inline and uncompressed.
PACKED = """
CREATE TABLE {table} (
    tenant_id uuid NOT NULL,
    scope_id bigint NOT NULL,
    {column}
    block integer NOT NULL,
    records bytea NOT NULL,
    PRIMARY KEY (tenant_id, scope_id, {key} block),
    FOREIGN KEY (tenant_id, scope_id) REFERENCES scopes
) WITH (fillfactor = 75, toast_tuple_target = 8160);
ALTER TABLE {table} ALTER records SET STORAGE EXTERNAL;
"""

ISOLATION = """
ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_tenant ON {table}
    USING (tenant_id = NULLIF(current_setting('recollect.tenant_id', true), '')::uuid);
CREATE POLICY owner_sees_all ON {table} TO CURRENT_USER USING (true);
"""


def upgrade() -> None:
    op.execute(TABLES)
    op.execute(PACKED.format(table="outlines", column="", key=""))
    op.execute(PACKED.format(table="postings", column="term bigint NOT NULL,", key="term,"))
    op.execute(PACKED.format(table="vector_codes", column="model text NOT NULL,", key="model,"))
    for table in (
        "api_keys",
        "idempotency_records",
        "scopes",
        "memories",
        "usage",
        "votes",
        "vectors",
        "outlines",
        "postings",
        "vector_codes",
    ):
        op.execute(ISOLATION.format(table=table))
