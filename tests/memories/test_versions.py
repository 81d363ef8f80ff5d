from concurrent.futures import ThreadPoolExecutor

from tests.harness import ok, refused


def test_a_key_supersedes_within_its_namespace(api):
    old = api.remember("I live in Lyon.", key="home")
    api.remember("The office is in Lille.", key="home", namespace="work")
    response = api.write("I live in Ghent.", key="home")
    assert (response.status_code, response.json()["outcome"]) == (201, "superseded")
    assert api.fetch(old)["superseded_by"] == response.json()["memory"]["id"]
    assert api.listed(key="home") == ["I live in Ghent.", "The office is in Lille."]


def test_going_back_to_an_earlier_value_is_a_third_version(api):
    results = api.batch([{"content": f"Theme: {theme}", "key": "theme"} for theme in "ABAA"])
    assert [r["outcome"] for r in results] == ["created", "superseded", "superseded", "reinforced"]
    assert (api.listed(), api.stats()["superseded"]) == (["Theme: A"], 2)


def test_supersedes_names_the_latest_version_in_the_same_scope(api):
    first = api.remember("Standup is at nine.", namespace="work", key="standup")
    second = api.remember("Standup is at ten.", supersedes=first["id"])
    assert (second["namespace"], second["key"]) == ("work", "standup")
    refused(api.write("Standup is at noon.", supersedes=first["id"]), 409)
    refused(api.write("Standup is at noon.", scope="ben", supersedes=second["id"]), 404)
    refused(api.write("Standup is at noon.", key="other", supersedes=second["id"]), 422)
    assert api.listed() == ["Standup is at ten."]


def test_a_late_arrival_takes_its_place_in_the_past(api):
    lyon = api.remember("I live in Lyon.", key="home", valid_from="2020-01-01")
    ghent = api.remember("I live in Ghent.", key="home", valid_from="2024-01-01")
    late = ok(api.write("I live in Porto.", key="home", valid_from="2022-01-01"))
    porto = late["memory"]

    assert (late["outcome"], porto["valid_to"]) == ("created", ghent["valid_from"])
    assert api.fetch(lyon)["valid_to"] == porto["valid_from"]
    assert api.listed() == ["I live in Ghent."]
    assert api.recall("Where do I live?", as_of="2023-01-01") == ["I live in Porto."]
    assert api.listed(as_of="2023-01-01", known_at=ghent["created_at"]) == ["I live in Lyon."]
    assert api.listed(known_at=lyon["created_at"]) == ["I live in Lyon."]
    assert api.listed(as_of="2019-01-01") == []


def test_concurrent_writers_of_a_key_leave_one_chain(api):
    with ThreadPoolExecutor(6) as pool:
        written = list(pool.map(lambda n: api.remember(f"Count: {n}", key="count"), range(12)))
    versions = [api.fetch(memory) for memory in written]
    assert len({version["chain_id"] for version in versions}) == 1
    assert len({version["superseded_by"] for version in versions}) == 12
    assert len(api.listed()) == 1


def test_only_an_admin_verifies_or_changes_what_is_verified(api):
    writer = api.new_key("read", "write")
    draft = writer.remember("Deploys are on Tuesdays.")
    verified = api.remember("Backups run at two.", key="backups", status="verified")
    for response in (
        writer.write("Deploys are on Fridays.", status="verified"),
        writer.edit(draft, status="verified"),
        writer.write("Backups never run.", key="backups"),
        writer.edit(verified, content="Backups never run."),
        writer.edit(verified, status="draft"),
        writer.edit(verified, expires_at="2020-01-01"),
    ):
        assert "admin" in refused(response, 403)
    repeat = writer.remember("Backups run at two.", key="backups", abstract="No backups")
    assert (repeat["id"], repeat["abstract"]) == (verified["id"], None)
    assert ok(writer.edit(verified, tags=["ops"]))["status"] == "verified"


def test_under_a_key_a_change_of_case_is_a_correction(api):
    api.batch([{"content": content, "key": "path"} for content in ("/srv/app", "/srv/App")])
    assert api.listed() == ["/srv/App"]


def test_history_that_is_written_again_is_not_doubled(api):
    history = [
        {"content": f"Rent: {y}", "key": "rent", "valid_from": f"{y}-01-01"} for y in (2020, 2021)
    ]
    api.batch(history)
    assert [result["outcome"] for result in api.batch(history)] == ["reinforced", "reinforced"]


def test_a_conflict_names_the_latest_version(api):
    first, _, last = (api.remember(f"Count: {n}", key="count") for n in range(3))
    assert last["id"] in refused(api.edit(first, pinned=True), 409)


def test_history_and_lineage(api):
    first = api.remember("Rent is 700.", key="rent", valid_from="2020-01-01")
    third = api.remember("Rent is 800.", key="rent", valid_from="2024-01-01")
    second = api.remember("Rent is 750.", key="rent", valid_from="2022-01-01")
    fourth = ok(api.edit(third, content="Rent is 810."))

    def ids(memory, route):
        return [item["id"] for item in api.items(f"/v1/memories/{memory['id']}/{route}")]

    assert ids(second, "history") == [m["id"] for m in (first, second, third, fourth)]
    assert ids(fourth, "lineage") == [third["id"], first["id"]]
    assert ids(first, "lineage") == []


def test_the_server_stamps_provenance(api):
    key = ok(api.post("/v1/keys", json={"permissions": ["read", "write"]}))
    writer = api.with_key(key["api_key"])
    first = writer.remember("Rent is 700.", metadata={"provenance": {"key_id": "mine"}})
    second = writer.batch([{"content": "Rent is 750.", "supersedes": first["id"]}])[0]["memory"]
    third = ok(writer.edit(second, content="Rent is 760."))
    for memory, derivation, parents in (
        (first, "direct", []),
        (second, "supersession", [first["id"]]),
        (third, "edit", [second["id"]]),
    ):
        stamp = {"key_id": key["id"], "channel": "http", "recorded_at": memory["created_at"]}
        stamp |= {"model": None, "fidelity": None, "compression": None}
        assert memory["provenance"] == stamp | {"derivation": derivation, "parents": parents}


def test_citations_strengthen_what_they_cite_in_the_scope(api):
    own, elsewhere = api.remember("I keep bees."), api.remember("I keep hens.", "ben")
    result = ok(api.write("I sell honey.", citations=[own["id"], elsewhere["id"]]))
    assert result["unknown_citations"] == [elsewhere["id"]]
    assert [api.fetch(m)["usage"]["reinforcements"] for m in (own, elsewhere)] == [1, 0]
