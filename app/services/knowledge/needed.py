"""Finding the statements that a request depends on, once recall has ranked the memories."""

from math import ceil

import numpy as np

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

    found, about_the_past = [], 1.0
    for part, (scope, vector) in enumerate(zip(reader.scopes, reader.vectors, strict=True)):
        records = statements.read(reader.tx, scope.id)
        rows = corpus.rows_of(part, records["seq"])
        heads = models.heads.for_model() if scope.active_model == models.embedding_model else None
        if heads is None or vector is None:
            heads, vector = models.heads.for_wording, np.zeros(0, np.float32)
        need = heads.need(reader.text, vector)
        if reader.query.speakers and asks(reader.text):
            # Only what was said can answer a question about one of the speakers.
            need = need._replace(about_the_past=1)
        odds = np.where(is_eligible[rows], relevance(need, records, recalled[rows]), -np.inf)
        found += [(chance, int(rows[n]), records[n]) for n, chance in likeliest(odds, count)]
        about_the_past = need.about_the_past

    # A question about the past is mostly answered by turns.
    found = sorted(found, key=lambda one: -one[0])[: ceil(count * (1 - about_the_past / 2))]
    read |= reader.read_rows([row for _, row, _ in found if row not in read])
    relevant = [Relevant(Said(read[row], own), chance) for chance, row, own in found if row in read]
    return Needed(relevant, about_the_past)
