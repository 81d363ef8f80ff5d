"""How often and how lately memories were used."""

from collections.abc import Mapping
from typing import Literal

from sqlalchemy import Integer, bindparam, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, Insert, insert

from app.repository.database import Transaction
from app.repository.tables import in_scope, memories, usage

Counter = Literal["recalls", "reinforcements"]


def _counting(counter: Counter) -> Insert:
    arrays = (bindparam(name, type_=ARRAY(Integer)) for name in ("seqs", "counts"))
    used = func.unnest(*arrays).table_valued("seq", "times").render_derived()
    counts = {"recalls": literal(0), "reinforcements": literal(0), counter: used.c.times}
    # Going through `memories` skips what is erased, and one order keeps out deadlocks.
    rows = (
        select(*memories.c["tenant_id", "scope_id", "seq"], func.now(), *counts.values())
        .join_from(used, memories, memories.c.seq == used.c.seq)
        .where(in_scope(memories))
        .order_by(memories.c.seq)
        .with_for_update(of=memories, read=True, key_share=True, skip_locked=True)
    )
    adding = insert(usage).from_select(
        ["tenant_id", "scope_id", "seq", "last_used_at", *counts], rows
    )
    return adding.on_conflict_do_update(
        index_elements=["tenant_id", "scope_id", "seq"],
        set_={counter: usage.c[counter] + adding.excluded[counter], "last_used_at": func.now()},
    )


_COUNTING = {"recalls": _counting("recalls"), "reinforcements": _counting("reinforcements")}


def count(tx: Transaction, scope_id: int, counter: Counter, by_seq: Mapping[int, int]) -> None:
    if by_seq:
        tx.run(_COUNTING[counter], scope=scope_id, seqs=list(by_seq), counts=list(by_seq.values()))
