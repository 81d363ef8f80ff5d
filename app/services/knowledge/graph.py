"""Reading the entity graph, a bounded part at a time."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

from app.domain.knowledge.graph.claims import Claims, Relation
from app.domain.knowledge.graph.outdated import outdated_relations
from app.domain.knowledge.graph.shown import Graph, Node
from app.domain.memories.selection import Selection
from app.domain.paging import Page
from app.repository.database.transactions import Transaction
from app.repository.knowledge import graph
from app.repository.memories import memories
from app.repository.recall import outdated
from app.services.call import Call

if TYPE_CHECKING:
    from app.domain.knowledge.graph.entities import EntityGraph

_MEMORIES_PER_STEP = 2000
_ENTITIES_PER_STEP = 500


@dataclass(frozen=True)
class GraphView:
    scope: str
    selection: Selection
    relation: str | None = None


def list_entities(call: Call, view: GraphView, kind: str | None, limit: int) -> Page[Node]:
    read, _ = _read(call, view, None, 0)
    nodes = (read.node(entity) for entity in read.most_mentioned())
    return Page(items=[node for node in nodes if kind in (None, node.kind)][:limit])


def get_graph(
    call: Call,
    view: GraphView,
    entity: str | None,
    depth: int,
    max_nodes: int,
    highlights: Collection[str],
) -> Graph:
    """Around an entity or, without one, among the most mentioned."""
    read, is_cut = _read(call, view, entity, depth)
    entities = read.within(read.find(entity), depth) if entity else read.most_mentioned()
    shown = read.show(entities, max_nodes, {read.find(name) for name in highlights})
    return shown.model_copy(update={"truncated": shown.truncated or is_cut})


def get_path(call: Call, view: GraphView, source: str, target: str, depth: int) -> Graph:
    read, is_cut = _read(call, view, source, depth)
    ends = read.find(source), read.find(target)
    path = read.path(*ends, depth)
    return read.show(path, len(path), ends, as_path=True).model_copy(update={"truncated": is_cut})


def _read(call: Call, view: GraphView, start: str | None, depth: int) -> tuple["EntityGraph", bool]:
    """Outwards from an entity, a step at a time. Also returns whether a step met its limit."""
    # NetworkX would slow every start.
    from app.domain.knowledge.graph.entities import Aliases, EntityGraph

    with call.reading(view.scope) as (tx, scope):
        if scope is None:
            return EntityGraph(Aliases(())), False
        read = EntityGraph(Aliases(graph.aliases(tx, scope.id, view.selection)), view.relation)
        done: set[int] = set()
        is_cut = False
        for step in range(depth + 1):
            wanted = None
            if start:
                reached = read.within(read.find(start), step) or [read.find(start)]
                frontier = [entity for entity in reached if entity not in done]
                done.update(frontier)
                is_cut |= len(frontier) > _ENTITIES_PER_STEP
                wanted = {
                    one for e in frontier[:_ENTITIES_PER_STEP] for one in read.aliases.all_of(e)
                }
            seqs = graph.mentioning(tx, scope.id, wanted, view.selection, _MEMORIES_PER_STEP)
            claims = graph.claims_of(tx, scope.id, seqs)
            # A depth of 0 shows no edges.
            read.add(claims, _outdated(tx, claims, view.selection) if depth else {})
            is_cut |= len(seqs) == _MEMORIES_PER_STEP
            if not (start and seqs):
                break
    return read, is_cut


def _outdated(
    tx: Transaction, claims: Mapping[UUID, Claims], selection: Selection
) -> dict[UUID, set[Relation]]:
    marks = outdated.marks(tx, [id for id in claims if claims[id].relations], selection)
    marked = memories.by_ids(tx, marks.keys()) if marks else {}
    return {id: outdated_relations(memory, claims[id], marks[id]) for id, memory in marked.items()}
