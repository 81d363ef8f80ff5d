"""Removing memories from every table, and checking that nothing of them is left."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import Integer, Uuid, any_, bindparam, delete, func, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.domain.index import OUTLINE, POSTING
from app.repository import keywords, vectors
from app.repository import tables as t
from app.repository.database import Transaction
from app.repository.packed import OUTLINES, POSTINGS, VECTOR_CODES
from app.repository.tables import in_scope, in_tenant

_SEQS = bindparam("seqs", type_=ARRAY(Integer))


@dataclass(frozen=True)
class Erased:
    ids: list[UUID]
    residue: dict[str, int]
    """What a second look found in each table."""


def erase_chains(tx: Transaction, scope_id: int, chain_ids: Collection[UUID]) -> Erased:
    """Erase every version in some chains. Needs the scope's lock."""
    in_chains = t.memories.c.chain_id == any_(bindparam("chains", type_=ARRAY(Uuid)))
    query = select(t.memories.c.seq, t.memories.c.id).where(in_tenant(t.memories), in_chains)
    versions = sorted(tx.run(query, chains=list(chain_ids)))
    seqs = [version.seq for version in versions]

    keywords.remove(tx, scope_id, seqs)
    code_sizes = vectors.remove(tx, scope_id, seqs)
    gone = delete(t.memories).where(in_scope(t.memories), t.memories.c.seq == any_(_SEQS))
    tx.run(gone, scope=scope_id, seqs=seqs)

    residue = {
        "outlines": OUTLINES.count(tx, scope_id, seqs, OUTLINE.itemsize),
        "postings": POSTINGS.count(tx, scope_id, seqs, POSTING.itemsize),
        "vector_codes": sum(
            VECTOR_CODES.count(tx, scope_id, seqs, size, model=model)
            for model, size in code_sizes.items()
        ),
    }
    for table in (t.memories, t.usage, t.votes, t.vectors):
        left = select(func.count()).where(in_scope(table), table.c.seq == any_(_SEQS))
        residue[table.name] = tx.run(left, scope=scope_id, seqs=seqs).scalar_one()
    return Erased([version.id for version in versions], residue)


def erase_tenant(tx: Transaction) -> None:
    """Remove the transaction's tenant and all that it has."""
    # Tables are declared after the ones that they refer to.
    for table in reversed(t.metadata.tables.values()):
        owner = table.c.id if table is t.tenants else table.c.tenant_id
        tx.run(delete(table).where(owner == t.TENANT))
