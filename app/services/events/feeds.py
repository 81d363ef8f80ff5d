"""Making, changing and removing feeds."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from app.domain.errors import Conflict, NotFound
from app.domain.events.feeds import Feed, FeedPatch, FeedRequest
from app.domain.ledger.audit import Change
from app.domain.paging import Page, Paging
from app.domain.tenancy.access import Caller
from app.domain.tenancy.addresses import require_callable
from app.domain.tenancy.scope import Scope
from app.repository.database import due_tasks, queue
from app.repository.database.due_tasks import DueTask
from app.repository.database.transactions import Transaction
from app.repository.events import feeds
from app.repository.locked_scope import LockedScope
from app.repository.tenancy import quotas
from app.services.call import Call
from app.services.events.poll import lock_feed, poll
from app.services.idempotent import erased_since, is_first, is_repeat, once
from app.services.locking import lock_or_create
from app.services.runtime import Runtime


def create_feed(call: Call, request: FeedRequest) -> Feed:
    call.caller.require("admin", request.scope)
    call.caller.require("write", request.scope)
    require_callable(request.url, call.runtime.limits.allowed_networks)
    with call.transaction() as tx:

        def write() -> UUID:
            id, secret = uuid4(), secrets.token_bytes(32)
            with lock_or_create(tx, request.scope, call.caller.actor) as scope:
                scope.policy.require_consent(request.user_requested)
                _require_new_url(tx, scope, request.url)
                number = feeds.create(scope, id, call.caller.key.id, request, secret)
                if request.enabled:
                    due_tasks.add(tx, [DueTask(queue.POLL_FEEDS, number)])
                scope.record(Change("feed_created", id))
            quotas.take_turn(tx)
            if feeds.count(tx) > (most := call.runtime.limits.feeds):
                raise Conflict(f"The tenant has its limit of {most} feeds. Delete one first.")
            return id

        if (feed := feeds.by_id(tx, once(tx, call.attempt, UUID, write))) is None:
            raise erased_since()
    return feed


def list_feeds(call: Call, name: str | None, paging: Paging) -> Page[Feed]:
    if name:
        call.caller.require("admin", name)
    grants = call.caller.require_somewhere("admin")
    with call.transaction() as tx:
        return feeds.page(tx, grants, name, paging)


def get_feed(call: Call, id: UUID) -> Feed:
    with call.transaction() as tx:
        return _managed(call.caller, id, feeds.by_id(tx, id))


def patch_feed(call: Call, id: UUID, patch: FeedPatch) -> Feed:
    with call.transaction() as tx:
        if is_first(tx, call.attempt):
            with _locked(tx, call.caller, id) as (scope, feed):
                call.caller.require("write", scope.name)
                given = patch.model_dump(exclude_none=True) | {"key_id": call.caller.key.id}
                if values := {n: v for n, v in given.items() if v != getattr(feed, n)}:
                    _change(call.runtime, scope, feed, values)
        return _managed(call.caller, id, feeds.by_id(tx, id))


def delete_feed(call: Call, id: UUID) -> None:
    with call.transaction() as tx:
        if is_first(tx, call.attempt):
            with _locked(tx, call.caller, id) as (scope, feed):
                feeds.remove(scope, feed.number)
                scope.record(Change("feed_removed", id))


def poll_now(call: Call, id: UUID) -> Feed:
    feed = get_feed(call, id)
    call.caller.require("write", feed.scope)
    if not is_repeat(call):
        poll(call.runtime, call.caller.tenant_id, feed, call.caller.key.id)
        with call.transaction() as tx:
            once(tx, call.attempt, type(None), lambda: None)
    return get_feed(call, id)


def _change(runtime: Runtime, scope: LockedScope, feed: Feed, values: dict[str, Any]) -> None:
    tx, due = scope.tx, DueTask(queue.POLL_FEEDS, feed.number)
    if url := values.get("url"):
        require_callable(url, runtime.limits.allowed_networks)
        _require_new_url(tx, scope, url)
        feeds.change(scope, feed.number, etag=None, last_modified=None)
    feeds.change(scope, feed.number, **values, failures=0)
    if values.get("enabled", feed.enabled):
        due_tasks.add(tx, [due])
        due_tasks.put_off(tx, due, timedelta())
    else:
        due_tasks.finish(tx, due)
    scope.record(Change("feed_changed", feed.id, fields=sorted(values)))


@contextmanager
def _locked(tx: Transaction, caller: Caller, id: UUID) -> Iterator[tuple[LockedScope, Feed]]:
    with lock_feed(tx, _managed(caller, id, feeds.by_id(tx, id)).number, caller.actor) as locked:
        _managed(caller, id, locked[1] if locked else None)
        assert locked is not None
        yield locked


def _managed(caller: Caller, id: UUID, feed: Feed | None) -> Feed:
    missing = NotFound(f"There is no feed with the id {id}.")
    if feed is None:
        raise missing
    caller.require_for_id("admin", feed.scope, missing)
    return feed


def _require_new_url(tx: Transaction, scope: Scope, url: str) -> None:
    if other := feeds.by_url(tx, scope.id, url):
        raise Conflict(f"url: the feed {other.id} already polls it into this scope")
