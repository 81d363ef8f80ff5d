from uuid import uuid4

from tests.harness import ok, refused, running


def test_a_tenant_that_lost_its_keys_gets_another(shell, own_database, monkeypatch):
    monkeypatch.setenv("RECOLLECT_DATABASE_URL", own_database)
    with running(own_database, worker=False, embedding_model="none") as service:
        api = service.new_tenant()
        api.remember("I keep bees.")
        api.delete(f"/v1/keys/{ok(api.get('/v1/keys/current'))['id']}")
        refused(api.get("/v1/scopes"), 401)

        issued = shell("issue-key", api.tenant_id)
        assert api.with_key(issued.stdout.strip()).listed() == ["I keep bees."]
        unknown = shell("issue-key", uuid4(), code=3)
        assert "There is no tenant" in unknown.stderr
