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
    any_,
    bindparam,
    func,
    literal_column,
    select,
    union_all,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.types import NullType

from app.domain.index import OUTLINE, POSTING, ScopeIndex, Vectors
from app.domain.ranking.candidate import Candidate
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


def _index_query(selection: Selection) -> Any:
    """One row for each part of the index, so that it all comes from one snapshot."""
    no_term = literal_column("0::bigint", BigInteger)
    seq = func.int4send(memories.c.seq)
    in_order = select(outlines.c.records).where(in_scope(outlines)).order_by(outlines.c.block)
    wanted_terms = postings.c.term == any_(bindparam("terms", type_=ARRAY(BigInteger)))
    parts = [
        _part("outlines", no_term, in_order.subquery().c.records),
        _part("codes", no_term, vector_codes.c.records).where(
            in_scope(vector_codes), vector_codes.c.model == bindparam("model")
        ),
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
        postings={
            term: np.frombuffer(packed, POSTING)
            for name, term, packed in rows
            if name == "postings"
        },
        codes=parts["codes"],
        hidden=np.frombuffer(parts["hidden"], ">i4"),
        matching=np.frombuffer(parts["matching"], ">i4") if "matching" in parts else None,
    )


_SEQS = bindparam("seqs", type_=ARRAY(Integer))
_SIMILARITIES = (
    select(
        vectors.c.seq,
        -func.min(vectors.c.embedding.max_inner_product(bindparam("query", type_=NullType()))),
    )
    .where(in_scope(vectors), vectors.c.seq == any_(_SEQS), vectors.c.model == bindparam("model"))
    .group_by(vectors.c.seq)
)
_CANDIDATES = (
    select(*memories.c["seq", "importance"])
    .outerjoin(usage, same_memory(usage, memories))
    .where(in_scope(memories), memories.c.seq == any_(_SEQS))
)


def similarities(
    tx: Transaction, scope_id: int, seqs: list[int], model: str, query: Vectors
) -> dict[int, float]:
    """The cosine between a query and each memory's nearest chunk, by `seq`."""
    rows = tx.run(_SIMILARITIES, scope=scope_id, seqs=seqs, model=model, query=HalfVector(query))
    return dict(map(tuple, rows))


def candidates(tx: Transaction, scope_id: int, seqs: list[int]) -> dict[int, Candidate]:
    return {row.seq: Candidate(*row[1:]) for row in tx.run(_CANDIDATES, scope=scope_id, seqs=seqs)}
