"""What is kept of a model's reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.domain.draft import Draft
from app.domain.fields import MAX_LIST
from app.domain.memory import Derivation, Memory


@dataclass(frozen=True)
class Finding:
    draft: Draft
    derivation: Derivation
    parents: Sequence[Memory]
    fidelity: float | None = None
    compression: float | None = None


@dataclass(frozen=True)
class Findings:
    kept: Sequence[Finding] = ()
    dropped: int = 0
    relabelled: tuple[Memory, Memory] | None = None
    """A memory before and after."""


def draft_from(parents: Sequence[Memory], content: str, **labels: Any) -> Draft:
    """It stands where its parents do and lasts no longer, whatever the model says."""
    latest = max(parents, key=lambda memory: (memory.occurred_at, memory.seq))
    return Draft(
        scope=latest.scope,
        namespace=latest.namespace,
        content=content.strip(),
        domain=latest.domain if all(m.domain == latest.domain for m in parents) else None,
        subject=latest.subject if all(m.subject == latest.subject for m in parents) else None,
        tags=list(dict.fromkeys(tag for memory in parents for tag in memory.tags))[:MAX_LIST],
        occurred_at=latest.occurred_at,
        expires_at=min(filter(None, (memory.expires_at for memory in parents)), default=None),
        user_requested=all(memory.user_requested for memory in parents),
        **labels,
    )
