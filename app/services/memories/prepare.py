"""The slow part of a write, which is done before taking the scope's lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID, uuid4

from app.domain.draft import Draft
from app.domain.index.records import Vectors
from app.domain.memories.gate import Verdict
from app.domain.memory import Derivation
from app.domain.tenancy.policy import Policy
from app.domain.tenancy.scope import Scope
from app.services.index.embedding import embed_drafts
from app.services.memories.gate import judge
from app.services.runtime import Runtime


@dataclass(frozen=True)
class Prepared:
    draft: Draft
    vectors: Mapping[str, Vectors] = field(default_factory=dict)
    """By model. Empty when embedding is left to the background."""
    redacted: Sequence[str] = ()
    verdict: Verdict = "substance"
    derivation: Derivation = "direct"
    parents: Sequence[UUID] = ()
    model: str | None = None
    fidelity: float | None = None
    compression: float | None = None
    origin: int | None = None
    id: UUID = field(default_factory=uuid4)

    def derived(self, how: Derivation, *parents: UUID) -> "Prepared":
        return replace(self, derivation=how, parents=parents)


def prepare(
    runtime: Runtime,
    tenant_id: UUID,
    policy: Policy,
    scope: Scope | None,
    drafts: Sequence[Draft],
    *,
    embed: bool,
) -> list[Prepared]:
    """Mask first, so that no model sees what the policy hides. Small talk is not embedded."""
    masked = [policy.masked(draft) for draft in drafts]
    safe = [draft for draft, _ in masked]
    verdicts = judge(runtime, tenant_id, policy, scope, safe)
    wanted = [n for n, v in enumerate(verdicts) if embed and v in ("substance", "let_through")]
    embedded = embed_drafts(runtime, scope, [safe[n] for n in wanted]) if wanted else []
    vectors = dict(zip(wanted, embedded, strict=True))
    return [
        Prepared(draft, vectors.get(n, {}), kinds, verdicts[n])
        for n, (draft, kinds) in enumerate(masked)
    ]
