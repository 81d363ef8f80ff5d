"""Whatever was done to a scope, its indexes are those that a rebuild from nothing would make."""

import json
import random

import numpy as np
import pytest

from app.domain.index.records import OUTLINE, POSTING, code_layout
from tests.harness import eventually, ok

SCOPES = ("ana", "ben", "cat")
TEXTS = [
    *(f"I live in {town}." for town in ("Leeds", "Porto", "Ghent")),
    *(f"My sister Nora works at {firm}." for firm in ("Acme Ltd", "Globex Inc")),
    *(f"The meeting is at {hour} o'clock on Friday." for hour in (3, 4)),
    "Yesterday I swam at the lido with Omar.",
    "ok thanks",
    "We talked about the weather. " * 80,
]
LABELS = {
    "speaker": [None, "Ana", "Ben Okri"],
    "subject": [None, "Nora"],
    "title": [None, "A note on Kyoto"],
    "tags": [[], ["travel", "family"]],
    "session_id": [None, "s1", "s2"],
    "type": ["fact", "fact", "message"],
    "occurred_at": ["2025-01-05", "2025-03-05", "2025-06-05"],
}
PACKED = {
    "outlines": ("0", OUTLINE),
    "postings": ("term", POSTING),
    "vector_codes": ("model", code_layout(384)),
}
PLAIN = {
    "memories": "seq, fingerprint, (SELECT array_agg(t ORDER BY t) FROM unnest(term_hashes) t)",
    "topics": "seq, topic",
    "statements": "seq, id, weight, kind, topics, record",
    "mentions": "seq, entity, alias_of, name, kind, given",
    "relations": "seq, subject, type, object, given",
}


def labels(rng, most):
    return {name: rng.choice(LABELS[name]) for name in rng.sample([*LABELS], rng.randint(0, most))}


def draft(rng):
    extra = rng.choice([{}, {}, {"key": "home"}, {"entities": [{"name": "Nora", "kind": "cat"}]}])
    return {"content": rng.choice(TEXTS), **labels(rng, 3), **extra}


def act(api, rng, ids):
    """Many of these are refused, and a refusal must leave the indexes alone too."""
    scope, other = rng.sample(SCOPES, 2)
    memory = {"id": rng.choice(ids)} if ids else None
    match rng.choice("wwwweeeecaxmid") if memory else "w":
        case "w":
            drafts = [draft(rng) for _ in range(rng.randint(1, 5))]
            results = api.batch(drafts, scope, index=rng.choice(["now", "background"]))
            ids += [result["memory"]["id"] for result in results if result["memory"]]
            return None
        case "e":
            return api.edit(memory, **labels(rng, 2))
        case "c":
            return api.edit(memory, content=rng.choice(TEXTS))
        case "a":
            return api.edit(memory, status=rng.choice(["archived", "draft"]))
        case "x":
            return api.erase(memory)
        case "m":
            return api.post("/v1/scopes/merge", json={"scope": scope, "into": other})
        case "i":
            export = api.get("/v1/export", params={"scope": scope}).content
            return api.post("/v1/import", params={"scope": other, "wait": True}, content=export)
    return api.post("/v1/maintenance/runs", json={"scope": scope, "wait": True})


def snapshot(service, api):
    def rows(columns, table):
        query = f"SELECT scope_id, {columns} FROM {table} WHERE tenant_id = %s"
        return service.sql(query, api.tenant_id)

    found = {table: sorted(map(repr, rows(columns, table))) for table, columns in PLAIN.items()}
    for table, (key, layout) in PACKED.items():
        found[table] = sorted(
            # A vector's last digits, and so a few signs, depend on what it was batched with.
            (scope, key, int(record["seq"]) if table == "vector_codes" else record.tolist())
            for scope, key, packed in rows(f"{key}, records", table)
            for record in np.frombuffer(packed, layout)
        )
    found["conflicts"] = {
        scope: sorted(c["id"] for c in api.items("/v1/conflicts", scope=scope, limit=200))
        for scope in SCOPES
    }
    vectors = rows("seq, chunk, embedding::text", "vectors")
    return found, {tuple(place): np.array(json.loads(text)) for *place, text in vectors}


@pytest.mark.parametrize("seed", range(4))
def test_indexes_equal_those_of_a_fresh_reindex(service, api, seed):
    rng, ids = random.Random(seed), []
    for _ in range(45):
        response = act(api, rng, ids)
        assert response is None or response.status_code < 500, response.text
    eventually(lambda: not any(api.stats(scope)["pending_index"] for scope in SCOPES))
    kept, kept_vectors = snapshot(service, api)
    assert all(kept.values())

    for table in (*PACKED, "vectors", "topics", "statements"):
        service.sql(f"DELETE FROM {table} WHERE tenant_id = %s", api.tenant_id)
    for table in ("mentions", "relations"):
        service.sql(f"DELETE FROM {table} WHERE tenant_id = %s AND NOT given", api.tenant_id)
    for scope in SCOPES:
        ok(api.post("/v1/reindex", json={"scope": scope, "wait": True}))

    fresh, fresh_vectors = snapshot(service, api)
    assert fresh == kept
    assert fresh_vectors.keys() == kept_vectors.keys()
    assert min(fresh_vectors[place] @ kept_vectors[place] for place in kept_vectors) > 0.97
