import json
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import islice
from uuid import UUID

import pytest

from app.api import event_stream
from app.domain.events.events import Position
from app.domain.ledger.audit import Change
from app.repository.lifecycle import cards
from app.repository.tenancy import scopes
from app.services.locking import lock
from tests.harness import Api, eventually, ok, refused

STREAM = "/v1/events/stream"
OPAQUE = {"payload": "x"}
"""Keeps a memory out of conflicts, which would be events too."""
SSE = {"Accept": "text/event-stream"}


@pytest.fixture
def service(keywords_only):
    return keywords_only


def page(api, cursor=None, scope="ana", **params):
    params |= {"cursor": cursor} if cursor else {}
    return ok(api.get("/v1/events", params={"scope": scope, "limit": 200, **params}))


def told(items):
    return [(event["type"], event["memory_id"]) for event in items]


def of_type(api, type, scope="ana"):
    return [event for event in page(api, scope=scope)["items"] if event["type"] == type]


def blocks(response):
    """Each block of the stream by field. A comment's field is the empty one."""
    block = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(":")
            block[name] = value.strip()
        else:
            yield block
            block = {}


@contextmanager
def following(api, last_id=None, **params):
    headers = SSE | ({"Last-Event-ID": last_id} if last_id else {})
    with api.stream("GET", STREAM, params={"scope": "ana", **params}, headers=headers) as response:
        assert response.status_code == 200
        yield blocks(response)


def messages(stream):
    return (block for block in stream if "data" in block)


def test_each_change_is_an_event_with_ids_only(api):
    old = api.remember("Rent is 700.", key="rent")
    api.remember("Rent is 700.", key="rent")
    new = api.remember("Rent is 750.", key="rent")
    first, second = (r["memory"] for r in api.batch(["The limit is 5.", "The limit is 9."]))
    for change in ({"tags": ["flat"]}, {"status": "archived"}, {"status": "draft"}):
        ok(api.edit(first, **change))
    ok(api.erase(second))

    items = page(api)["items"]

    expected = [
        *(("stored", old), ("stored", new), ("superseded", old)),
        *(("stored", first), ("stored", second), ("conflict_found", second)),
        *(("archived", first), ("restored", first), ("erased", second)),
    ]
    assert told(items) == [(type, memory["id"]) for type, memory in expected]
    assert (items[2]["related_id"], items[5]["related_id"]) == (new["id"], first["id"])
    assert {event["scope"] for event in items} == {"ana"}
    assert not [word for word in ("Rent", "rent", "limit", "flat") if word in str(items)]


def test_a_write_that_is_undone_leaves_no_event(service, api):
    ok(service.operator.patch(f"/v1/tenants/{api.tenant_id}", json={"limits": {"memories": 1}}))
    kept = api.remember("I keep bees.")
    refused(api.write("I keep hens."), 429)
    assert told(page(api)["items"]) == [("stored", kept["id"])]


def test_maintenance_tells_what_it_did(service, api):
    api.batch([{"content": "I swam at the lido.", "occurred_at": day} for day in (1, 2, 3)])
    expiring = api.remember("The door code is blue.", expires_at="2100-01-01")
    [summary] = api.maintain("consolidate")["consolidate"]["memory_ids"]
    api.maintain("expire", now="2101-01-01")
    with service.runtime.database.tenant(api.tenant_id) as tx, lock(tx, "ana", None) as scope:
        scope.record(Change("compressed", UUID(summary)))

    items = page(api)["items"][-4:]

    assert told(items) == [
        *(("stored", summary), ("consolidated", summary)),
        *(("archived", expiring["id"]), ("compressed", summary)),
    ]
    assert items[2]["reason"] == "expired"


def test_a_card_is_announced_once_for_each_due_date(service, api):
    def scheduled():
        with service.runtime.database.tenant(api.tenant_id) as tx:
            return cards.next_due(tx, scopes.named(tx, "ana").id) is not None

    card = {"memory_id": api.remember("I keep bees.")["id"]}
    ok(api.post("/v1/srs/cards", json=card))
    api.maintain("srs", dry_run=True)
    assert (of_type(api, "review_due"), scheduled()) == ([], True)
    for _ in range(2):
        assert api.maintain("srs")["srs"]["found"] == 1
    assert (len(of_type(api, "review_due")), scheduled()) == (1, False)

    # The next due date lies before the pass last ran.
    long_ago = (datetime.now(UTC) - timedelta(days=9)).isoformat()
    ok(api.post("/v1/srs/reviews", json=card | {"quality": 5, "reviewed_at": long_ago}))
    assert scheduled()
    api.maintain("srs")
    assert told(of_type(api, "review_due")) == [("review_due", card["memory_id"])] * 2


def test_an_import_and_a_merge_tell_of_what_they_bring(service, api):
    old = api.remember("Rent is 700.", key="rent")
    ok(api.post("/v1/srs/cards", json={"memory_id": old["id"]}))
    api.maintain("srs")
    other = service.new_tenant()
    ok(other.post("/v1/import?scope=ana&wait=true", content=api.get("/v1/export?scope=ana").text))
    other.maintain("srs")
    assert [event["type"] for event in page(other)["items"]] == ["stored", "review_due"]

    new = api.remember("Rent is 750.", "ben", key="rent")
    ok(api.post("/v1/scopes/merge", json={"scope": "ben", "into": "ana"}))
    [superseded] = of_type(api, "superseded")
    assert (superseded["memory_id"], superseded["related_id"]) == (old["id"], new["id"])


def test_there_is_always_a_cursor_to_go_on_from(api):
    before = page(api)
    assert (before["items"], before["has_more"]) == ([], False)
    ids = [r["memory"]["id"] for r in api.batch(["I keep bees.", "I row.", "I paint owls."])]
    first = page(api, before["next_cursor"], limit=2)
    second = page(api, first["next_cursor"], limit=2)
    end = page(api, second["next_cursor"])
    assert [event["memory_id"] for event in first["items"] + second["items"]] == ids
    assert (first["has_more"], second["has_more"], end["items"]) == (True, False, [])
    assert end["next_cursor"] == page(api, "now")["next_cursor"]
    later = api.remember("I bake bread.")
    assert told(page(api, end["next_cursor"])["items"]) == [("stored", later["id"])]


@pytest.mark.parametrize("limit", [1, 200])
@pytest.mark.parametrize("ending", ["erased", "merged"])
def test_a_cursor_outlives_its_scope_and_goes_on_into_the_next(api, ending, limit):
    old = api.remember("I keep bees.")
    cursor = page(api)["next_cursor"]
    if ending == "erased":
        ok(api.forget(all=True))
        expected = [("erased", old["id"]), ("scope_erased", None)]
    else:
        ok(api.post("/v1/scopes/merge", json={"scope": "ana", "into": "ben"}))
        expected = [("scope_merged", None)]
        assert told(page(api, scope="ben")["items"]) == [("stored", old["id"])]
    in_between = page(api, cursor)
    new = api.remember("I keep hens.")

    items = []
    while (found := page(api, cursor, limit=limit))["items"]:
        items, cursor = items + found["items"], found["next_cursor"]

    assert told(items) == [*expected, ("stored", new["id"])]
    assert items[0]["trail"] != items[-1]["trail"]
    assert {event["related_id"] for event in items} == {None}
    assert in_between["items"] + page(api, in_between["next_cursor"])["items"] == items


def test_a_row_that_took_a_lost_ones_number_is_another_event(service, api):
    """As after a restore, once the trail has grown back."""
    api.remember("I keep bees.")
    before = page(api)
    service.sql("UPDATE audit SET at = '2020-01-01' WHERE tenant_id = %s", api.tenant_id)
    assert page(api)["items"][0]["id"] != before["items"][0]["id"]
    for text in ("I play the oboe.", "I row."):
        stale = api.get("/v1/events", params={"scope": "ana", "cursor": before["next_cursor"]})
        assert "backup" in refused(stale, 422)
        api.remember(text)


def test_a_cursor_works_only_where_it_came_from(service, api):
    api.remember("I keep bees.")
    found = page(api)
    cursor, trail = found["next_cursor"], UUID(found["items"][0]["trail"])
    for sender, scope, bad in (
        (api, "ana", "nonsense"),
        (api, "ana", "é"),
        (api, "ana", Position(trail, 2**64 - 1).cursor("ana")),
        (api, "ben", cursor),
        (api, "ben", Position(trail, 0).cursor("ben")),
        (service.new_tenant(), "ana", cursor),
    ):
        response = sender.get("/v1/events", params={"scope": scope, "cursor": bad})
        assert refused(response, 422).startswith("cursor: ")
    response = api.get(f"{STREAM}?scope=ana", headers={"Last-Event-ID": "7"})
    assert refused(response, 422).startswith("Last-Event-ID: ")
    for path in ("/v1/events", STREAM):
        refused(api.new_key("write").get(f"{path}?scope=ana"), 403)


@pytest.mark.parametrize("way", ["stream", "poll"])
def test_a_consumer_that_keeps_disconnecting_during_concurrent_writes_misses_nothing(
    api, way, monkeypatch
):
    monkeypatch.setattr(event_stream, "TICK_SECONDS", 0.01)
    monkeypatch.setattr("app.api.streams.TICK_SECONDS", 0.01)
    api.set_policy(consolidate_after_writes=0)
    writers, rounds, chance = 4, 15, random.Random(1)

    def write(writer):
        expected = []
        for n in range(rounds):
            old, new = (
                api.remember(f"Crate {writer}{v}{n}", key=f"{writer}.{n}", **OPAQUE) for v in "ab"
            )
            expected += [("stored", old["id"]), ("stored", new["id"]), ("superseded", old["id"])]
            if n % 5 == 0:
                expected += [("erased", id) for id in ok(api.erase(old))["erased"]]
        return expected

    def read(cursor, most):
        if way == "poll":
            found = page(api, cursor, limit=most)
            return found["items"], found["next_cursor"]
        with following(api, cursor) as stream:
            taken = list(islice(messages(stream), most))
        return [json.loads(block["data"]) for block in taken], taken[-1]["id"]

    total, got, cursor, resumed_while_writing = writers * (3 * rounds + 6), [], None, 0
    with ThreadPoolExecutor(writers) as pool:
        writing = [pool.submit(write, writer) for writer in range(writers)]
        while len(got) < total:
            resumed_while_writing += not all(future.done() for future in writing)
            items, cursor = read(cursor, min(chance.randint(1, 9), total - len(got)))
            got += items

    print(f"{way}: {len(got)} events, {resumed_while_writing} resumptions during the writes")
    assert resumed_while_writing > 1
    assert sorted(told(got)) == sorted(event for future in writing for event in future.result())
    for own in (future.result() for future in writing):
        assert [event for event in told(got) if event in own] == own
    whole = page(api)
    assert got == whole["items"] + page(api, whole["next_cursor"])["items"]


def test_a_stream_waits_with_heartbeats_and_follows_a_scope_that_is_begun_again(api, monkeypatch):
    monkeypatch.setattr(event_stream, "HEARTBEAT_SECONDS", 0.05)
    old = api.remember("I keep bees.")
    with following(api, cursor="now") as stream:
        assert next(stream)["id"] == page(api)["next_cursor"]
        assert next(stream) == {"": "heartbeat"}
        ok(api.forget(all=True))
        new = api.remember("I keep hens.")
        got = [
            (b["event"], json.loads(b["data"])["memory_id"]) for b in islice(messages(stream), 3)
        ]
    assert got == [("erased", old["id"]), ("scope_erased", None), ("stored", new["id"])]


def test_without_asking_for_a_stream_it_ends_once_it_has_caught_up(api):
    api.batch([{"content": f"Crate x{n}"} | OPAQUE for n in range(203)])
    response = api.get(f"{STREAM}?scope=ana")
    assert response.headers["content-type"].startswith("text/event-stream")
    assert len(list(messages(blocks(response)))) == 203


@pytest.mark.parametrize("stop", ["revoked", "expired", "suspended"])
def test_a_stream_ends_with_its_key(service, api, stop):
    key = ok(api.post("/v1/keys", json={"permissions": ["read"]}))
    with following(api.with_key(key["api_key"])) as stream:
        if stop == "revoked":
            ok(api.delete(f"/v1/keys/{key['id']}"))
        elif stop == "expired":
            ok(api.post(f"/v1/keys/{key['id']}/rotate", json={"grace_seconds": 0}))
        else:
            ok(service.operator.patch(f"/v1/tenants/{api.tenant_id}", json={"suspended": True}))
        [last] = messages(stream)
    assert last["event"] == "closed"
    assert stop in last["data"]


def test_streams_are_bounded_and_hold_up_no_request(service, api, limits):
    limits(service, streams=21)
    other = service.new_tenant()
    with ExitStack() as stack:
        # More than a tenant's admission slots, and than the pool's connections.
        for _ in range(20):
            stack.enter_context(following(api))
        assert "20 open streams" in refused(api.get(f"{STREAM}?scope=ana"), 429)
        assert api.remember("I keep bees.")
        with following(other):
            refused(other.get(f"{STREAM}?scope=ana"), 503)
    eventually(lambda: api.get(f"{STREAM}?scope=ana").status_code == 200)


def test_sigterm_ends_the_streams_and_not_the_grace_period(module_database, tmp_path):
    settings = {"DATABASE_URL": module_database, "DATA_DIR": str(tmp_path)}
    settings |= {"EMBEDDING_MODEL": "none", "RUN_WORKER": "false"}
    with subprocess.Popen(
        [sys.executable, "-m", "app", "serve", "--port", "0"],
        env={f"RECOLLECT_{name}": value for name, value in settings.items()},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = server.stdout.readline().split()[4]
            with Api(url, (tmp_path / "api_key").read_text().strip()) as api:
                with following(api) as stream:
                    server.send_signal(signal.SIGTERM)
                    # A stream that was cut off when the grace ran out would raise.
                    assert list(messages(stream)) == []
                assert server.wait() == 0
        finally:
            server.kill()
