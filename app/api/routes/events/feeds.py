from uuid import UUID

from app.api.dependencies import TheCall, ThePaging, TheWrite
from app.api.guard import guarded_router
from app.domain.events.feeds import Feed, FeedPatch, FeedRequest
from app.domain.fields import ScopeName
from app.domain.paging import Page
from app.services.events import feeds

router = guarded_router("feeds")


@router.post("/feeds", status_code=201)
def create_feed(body: FeedRequest, call: TheWrite) -> Feed:
    """Poll an RSS, Atom or JSON endpoint into a scope, starting now."""
    return feeds.create_feed(call, body)


@router.get("/feeds")
def list_feeds(call: TheCall, paging: ThePaging, scope: ScopeName | None = None) -> Page[Feed]:
    """Those of one scope, or of all that this key is an admin of."""
    return feeds.list_feeds(call, scope, paging)


@router.get("/feeds/{feed_id}")
def get_feed(feed_id: UUID, call: TheCall) -> Feed:
    """A feed, and how its last poll went."""
    return feeds.get_feed(call, feed_id)


@router.patch("/feeds/{feed_id}")
def update_feed(feed_id: UUID, body: FeedPatch, call: TheWrite) -> Feed:
    """Change, pause or resume it."""
    return feeds.patch_feed(call, feed_id, body)


@router.delete("/feeds/{feed_id}", status_code=204)
def delete_feed(feed_id: UUID, call: TheWrite) -> None:
    """Stop polling it. Its memories stay."""
    feeds.delete_feed(call, feed_id)


@router.post("/feeds/{feed_id}/poll")
def poll_feed(feed_id: UUID, call: TheWrite) -> Feed:
    """Poll it now, even if it is not enabled. `last_poll` says how that went."""
    return feeds.poll_now(call, feed_id)
