"""Finding the statements that a request depends on, once recall has ranked the memories."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from app.domain.knowledge.statements.heads import Need
from app.domain.knowledge.statements.relevance import Needed, Relevant, likeliest, relevance
from app.domain.knowledge.statements.statement import Said
from app.domain.memories.small_talk import asks
from app.domain.memory import Memory
from app.domain.recall.finishing import score
from app.repository.index import statements
from app.services.recall.scope_reader import ScopeReader


def find_needed(reader: ScopeReader, count: int, read: dict[int, Memory]) -> Needed:
    """`read` has the memories at hand by row, and gains those that this reads."""
    corpus, models = reader.corpus, reader.runtime.models
    recalled = np.zeros(corpus.size + 1, np.float32)
    for result in [] if reader.ranking.doubt else reader.ranking.results:
        recalled[result.row] = score(result, models.weights)
    is_eligible = np.append(corpus.eligible, False)

    found, personal, about_the_past = [], 1.0, 1.0
    for part, scope in enumerate(reader.scopes):
        records = statements.read(reader.tx, scope.id)
        rows, needs = corpus.rows_of(part, records["seq"]), list(_needs(reader, part))
        odds = np.max([relevance(need, records, recalled[rows]) for need in needs], axis=0)
        odds = np.where(is_eligible[rows], odds, -np.inf)
        found += [(chance, int(rows[n]), records[n]) for n, chance in likeliest(odds, count)]
        personal, about_the_past = max(need[:2] for need in needs)

    # A question about the past is mostly answered by turns.
    found = [one for one in found if max(one[0], recalled[one[1]]) >= reader.request.min_score]
    found = sorted(found, key=lambda one: -one[0])[: ceil(count * (1 - about_the_past / 2))]
    read |= reader.read_rows([row for _, row, _ in found if row not in read])
    relevant = [Relevant(Said(read[row], own), chance) for chance, row, own in found if row in read]
    return Needed(relevant, about_the_past, personal)


def _needs(reader: ScopeReader, scope: int) -> Iterator[Need]:
    """One for each part of the message."""
    models = reader.runtime.models
    is_current = reader.scopes[scope].active_model == models.embedding_model
    for part, query, vectors in zip(reader.parts, reader.queries, reader.vectors, strict=True):
        heads, vector = models.heads.for_model() if is_current else None, vectors[scope]
        if heads is None or vector is None:
            heads, vector = models.heads.for_wording, np.zeros(0, np.float32)
        need = heads.need(part.text, vector)
        # Only what was said can answer a question about one of the speakers.
        is_about_a_speaker = query.speakers and asks(part.text)
        yield need._replace(personal=1, about_the_past=1) if is_about_a_speaker else need
