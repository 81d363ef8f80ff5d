from tests.harness import ok, refused, running
from tests.stand_ins import embedding_endpoint

SECRET = "ghp_" + "a1B2" * 9


def test_require_user_requested_guards_every_change(api):
    memory, _ = (r["memory"] for r in api.batch(["The limit is 5.", "The limit is 9."]))
    [conflict] = api.items("/v1/conflicts", scope="ana")
    api.set_policy(require_user_requested=True)
    incident = {"key_id": memory["provenance"]["key_id"], "since": 0, "action": "archive"}
    for response in (
        api.write("I keep bees."),
        api.write("I keep bees.", "new"),
        api.edit(memory, pinned=True),
        api.erase(memory),
        api.forget(all=True),
        api.post(f"/v1/conflicts/{conflict['id']}/resolve", json={"resolution": "keep_both"}),
        api.post("/v1/scopes/merge", json={"scope": "ana", "into": "ben"}),
        api.post("/v1/incidents", json=incident),
    ):
        assert refused(response, 403).startswith("user_requested")
    results = api.batch(["One.", {"content": "Two.", "user_requested": True}])
    assert [result["outcome"] for result in results] == ["rejected", "created"]
    ok(api.forget(all=True, dry_run=True))
    ok(api.erase(memory, params={"user_requested": True}))
    api.set_policy("ana", require_user_requested=False)
    ok(api.write("I keep bees."))


def test_secrets_are_masked_by_default_in_every_field_and_edit(service, api):
    fields = {"title": SECRET, "tags": [SECRET], "evidence": [{"ref": f"https://x/?t={SECRET}"}]}
    metadata = {"deep": [{"note": SECRET}], "password": "hunter", SECRET: 1}
    result = ok(api.write(f"Token {SECRET}, ask ana@example.com", metadata=metadata, **fields))
    assert result["redacted"] == ["secrets"]
    assert result["memory"]["content"] == "Token [REDACTED secret], ask ana@example.com"
    plain = api.remember("I keep bees.")
    assert ok(api.edit(plain, abstract=SECRET))["redacted"] == ["secrets"]
    assert ok(api.edit(plain, content=SECRET))["redacted"] == ["secrets"]
    assert not [word for word in (SECRET, "hunter") if word in str(service.rows_of(api))]


def test_each_kind_is_a_choice(api):
    text = f"{SECRET} ana@example.com +44 20 7946 0958 4111 1111 1111 1111"
    api.set_policy(redact=["email", "card"])
    assert ok(api.write(text))["redacted"] == ["card", "email"]
    api.set_policy("ben", redact=[])
    assert api.remember(text, "ben")["content"] == text


def test_no_model_sees_a_secret(own_database):
    with (
        embedding_endpoint() as endpoint,
        running(own_database, False, embedding_url=endpoint.url, embedding_model="p") as service,
    ):
        api = service.new_tenant()
        ok(api.edit(api.remember(f"The token is {SECRET}"), content=f"It was {SECRET}"))
        api.recall(f"Whose is {SECRET}?")
    assert str(endpoint.requests).count("[REDACTED secret]") == 3
    assert SECRET not in str(endpoint.requests)


def test_retention_is_erasure_so_setting_it_needs_that_permission(api):
    body = {"retention_days": {"fact": 1}}
    assert "`erase`" in refused(api.new_key("admin").patch("/v1/policy", json=body), 403)
