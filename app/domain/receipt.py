"""Hashes that let anyone check a memory against what was written."""

import hashlib
import json
from datetime import UTC, datetime

from app.domain.memory import Receipt
from app.domain.text.normalise import normalise


def issue_receipt(content: str, type: str, subject: str | None, occurred_at: datetime) -> Receipt:
    instant = occurred_at.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
    canonical = json.dumps(
        {"content": content, "occurred_at": instant, "subject": subject, "type": type},
        ensure_ascii=False,
        separators=(",", ":"),
    )
    return Receipt(sha256=_sha256(canonical), content_sha256=_sha256(normalise(content)))


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
