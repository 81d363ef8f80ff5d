"""When a write only repeats what is already stored."""

import json
from datetime import datetime

from app.domain.draft import Draft
from app.domain.memory import Memory
from app.domain.text.hashing import hash64

_MERGED_LISTS = ("tags", "concepts", "files_read", "files_modified", "evidence", "citations")
_NOT_LABELS = {"content", "supersedes", "occurred_at", "valid_from", "session_id", "status"}


def fingerprint(memory: Memory) -> int | None:
    """Equal for memories that say the same thing in the same place.

    Turns have none: saying something twice is two events.
    """
    if memory.is_turn:
        return None
    identity = (memory.scope_id, memory.namespace, memory.type, memory.speaker, memory.key)
    claim = (memory.subject, memory.metadata, memory.receipt.content_sha256)
    return hash64(json.dumps([identity, claim], sort_keys=True))


def says_the_same(a: Memory, b: Memory) -> bool:
    """Under a key even a change of case is a correction, as it is in a path or a password."""
    alike = not a.is_turn and fingerprint(a) == fingerprint(b)
    return alike and (a.key is None or a.content == b.content)


def repeats(draft: Draft, new: Memory, stored: Memory, now: datetime) -> bool:
    """Whether `new`, made from `draft`, adds nothing but labels to `stored`.

    The same words with a time of their own tell of another occasion, and are kept.
    """
    return (
        stored.is_current(now)
        and new.is_current(now)
        and says_the_same(new, stored)
        and draft.occurred_at in (None, stored.occurred_at)
        and draft.valid_from in (None, stored.valid_from)
    )


def merge_labels(stored: Memory, draft: Draft) -> Memory:
    """Lists are united, the later expiry holds, and any other label given replaces the old."""
    changes = {name: value for name, value in draft.given().items() if name not in _NOT_LABELS}
    for name in changes.keys() & _MERGED_LISTS:
        changes[name] = list(dict.fromkeys([*getattr(stored, name), *changes[name]]))
    if draft.status == "verified":
        changes["status"] = "verified"
    expiries = (stored.expires_at, draft.expires_at)
    changes["expires_at"] = None if None in expiries else max(filter(None, expiries))
    return stored.model_copy(update=changes)
