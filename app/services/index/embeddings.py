"""The one part of indexing that calls a model, and so is done before the scope is locked."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from app.domain.errors import Unavailable
from app.domain.index.records import Passages, Vectors
from app.domain.tenancy.scope import Scope
from app.inference.models import Models

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Embeddings:
    """Looked up by text, so a memory that has changed meanwhile gets none that are stale."""

    model: str | None = None
    """The one that every memory should have vectors from. None on keywords alone."""
    by_model: Mapping[str, Mapping[Passages, Vectors]] = field(default_factory=dict)
    failed: bool = False
    """That model could not be reached."""


def embed(models: Models, scope: Scope | None, wanted: Iterable[Passages]) -> Embeddings:
    """A scope that is changing models needs both. Given no scope, only the new one is asked."""
    if models.embedder is None:
        return Embeddings()
    distinct, by_model = list(dict.fromkeys(wanted)), {}
    texts = [text for own in distinct for text in own]
    searching = models.embedder_for(scope.active_model if scope else None)
    for embedder in filter(None, {models.embedder, searching} if texts else ()):
        try:
            chunks = iter(embedder.embed_memories(texts))
        except Unavailable as error:
            log.warning("%s The memories are kept, and will be embedded later.", error)
            continue
        by_model[embedder.name] = {
            own: np.concatenate([next(chunks) for _ in own]) for own in distinct
        }
    model = models.embedder.name
    return Embeddings(model, by_model, failed=bool(texts) and model not in by_model)
