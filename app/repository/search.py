"""What recall reads: first a scope's packed index, then the details of a few candidates."""

from collections.abc import Collection
from typing import Any

import numpy as np
from pgvector import HalfVector
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Select,
    Table,
    any_,
    bindparam,
    func,
    literal_column,
    select,
    true,
    union_all,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.types import NullType

from app.domain.index import OUTLINE, ScopeIndex
from app.domain.ranking.candidate import Candidate
from app.domain.ranking.meaning import Probe
from app.domain.selection import Selection
from app.repository.database import Transaction
from app.repository.packed import joined
from app.repository.selection import hidden, matching
from app.repository.tables import (
    in_scope,
    memories,
    outlines,
    postings,
    same_memory,
    usage,
    vector_codes,
    vectors,
)

_CURRENT = Selection()


def _part(name: str, term: Any, records: ColumnElement[Any]) -> Select[Any, Any, Any]:
    return select(literal_column(f"'{name}'"), term, joined(records))


def _in_order(table: Table, *conditions: ColumnElement[bool]) -> ColumnElement[bytes]:
    blocks = select(table.c.records).where(in_scope(table), *conditions).order_by(table.c.block)
    return blocks.subquery().c.records


def _index_query(selection: Selection) -> Any:
    """One row for each part of the index, so that it all comes from one snapshot."""
    no_term = literal_column("0::bigint", BigInteger)
    seq = func.int4send(memories.c.seq)
    of_model = vector_codes.c.model == bindparam("model")
    wanted_terms = postings.c.term == any_(bindparam("terms", type_=ARRAY(BigInteger)))
    parts = [
        _part("outlines", no_term, _in_order(outlines)),
        _part("codes", no_term, _in_order(vector_codes, of_model)),
        _part("postings", postings.c.term, postings.c.records)
        .where(in_scope(postings), wanted_terms)
        .group_by(postings.c.term),
        _part("hidden", no_term, seq).where(in_scope(memories), hidden(selection)),
    ]
    if selection.filter is not None:
        parts.append(_part("matching", no_term, seq).where(in_scope(memories), matching(selection)))
    return union_all(*parts)


_CURRENT_INDEX = _index_query(_CURRENT)


def read_index(
    tx: Transaction, scope_id: int, terms: Collection[int], model: str | None, selection: Selection
) -> ScopeIndex:
    query = _CURRENT_INDEX if selection == _CURRENT else _index_query(selection)
    rows = tx.run(query, scope=scope_id, terms=list(terms), model=model or "").all()
    parts = {name: packed or b"" for name, _, packed in rows}
    return ScopeIndex(
        outlines=np.frombuffer(parts["outlines"], OUTLINE),
        postings={term: packed for name, term, packed in rows if name == "postings"},
        codes=parts["codes"],
        hidden=np.frombuffer(parts["hidden"], ">i4"),
        matching=np.frombuffer(parts["matching"], ">i4") if "matching" in parts else None,
    )


def _nearest_chunk(query: str) -> ColumnElement[float]:
    # Untyped, so that the driver sends the vector in binary.
    return -func.min(vectors.c.embedding.max_inner_product(bindparam(query, type_=NullType())))


_COSINES = (
    select(_nearest_chunk("raw").label("raw"), _nearest_chunk("pointed").label("pointed"))
    .where(same_memory(vectors, memories), vectors.c.model == bindparam("model"))
    .lateral()
)
_CANDIDATES = (
    select(
        *memories.c["seq", "type", "status", "importance", "confidence", "domain"],
        func.coalesce(usage.c.last_used_at, memories.c.created_at),
        func.coalesce(usage.c.recalls + usage.c.reinforcements, 0),
        func.coalesce(usage.c.votes, 0),
        *_COSINES.c,
    )
    .join_from(memories, _COSINES, true())
    .outerjoin(usage, same_memory(usage, memories))
    .where(in_scope(memories), memories.c.seq == any_(bindparam("seqs", type_=ARRAY(Integer))))
)


def candidates(
    tx: Transaction, scope_id: int, seqs: list[int], model: str | None, probe: Probe | None
) -> list[tuple[int, Candidate]]:
    """Each with its `seq`. Its cosines are those of its nearest chunk."""
    raw, pointed = (HalfVector(probe.raw), HalfVector(probe.pointed)) if probe else (None, None)
    rows = tx.run(_CANDIDATES, scope=scope_id, seqs=seqs, model=model, raw=raw, pointed=pointed)
    return [(row[0], Candidate._make(row[1:])) for row in rows.all()]
