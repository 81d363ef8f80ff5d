"""The slow part of a write, which is done before taking the scope's lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from app.domain.draft import Draft
from app.domain.index import Vectors
from app.domain.memory import Derivation
from app.domain.policy import Policy
from app.domain.scope import Scope
from app.services.embed import embed_drafts
from app.services.runtime import Runtime


@dataclass(frozen=True)
class Prepared:
    draft: Draft
    vectors: Mapping[str, Vectors] = field(default_factory=dict)
    """By model. Empty when embedding is left to the background."""
    redacted: Sequence[str] = ()
    derivation: Derivation = "direct"
    parents: Sequence[UUID] = ()

    def derived(self, how: Derivation, *parents: UUID) -> "Prepared":
        return replace(self, derivation=how, parents=parents)


def prepare(
    runtime: Runtime, policy: Policy, scope: Scope | None, drafts: Sequence[Draft], *, embed: bool
) -> list[Prepared]:
    """Mask first, so that no model sees what the policy hides."""
    masked = [policy.masked(draft) for draft in drafts]
    safe = [draft for draft, _ in masked]
    vectors = embed_drafts(runtime, scope, safe) if embed else [{} for _ in safe]
    return [
        Prepared(draft, own, kinds) for (draft, kinds), own in zip(masked, vectors, strict=True)
    ]
