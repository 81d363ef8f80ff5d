from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import Depends, Query, Response

from app.api.dependencies import TheCall, TheWrite
from app.api.guard import guarded_router
from app.domain.fields import Line, Name, ScopeName, Time
from app.domain.knowledge.graph.dot import to_dot
from app.domain.knowledge.graph.links import Link, LinkType, Neighbourhood, NewLink
from app.domain.knowledge.graph.shown import Graph, Node
from app.domain.memories.selection import Selection
from app.domain.paging import Page
from app.services.knowledge import graph, links
from app.services.knowledge.graph import GraphView

router = guarded_router("graph")

_DOT = "text/vnd.graphviz"
_ALSO_DOT: dict[int | str, dict[str, Any]] = {
    200: {"content": {_DOT: {"schema": {"type": "string"}}}}
}
_Depth = Annotated[int, Query(ge=1, le=6)]
_MaxNodes = Annotated[int, Query(ge=1, le=1000)]
_Format = Literal["d3", "dot"]


async def _view(
    scope: ScopeName, relation: Name | None = None, as_of: Time | None = None
) -> GraphView:
    return GraphView(scope, Selection(as_of=as_of), relation)


_View = Annotated[GraphView, Depends(_view)]


@router.get("/entities")
def list_entities(
    scope: ScopeName, call: TheCall, kind: Name | None = None, limit: _MaxNodes = 50
) -> Page[Node]:
    """The most mentioned first."""
    return graph.list_entities(call, GraphView(scope, Selection()), kind, limit)


@router.get("/graph", response_model=Graph, responses=_ALSO_DOT)
def get_graph(
    view: _View,
    call: TheCall,
    entity: Name | None = None,
    depth: _Depth = 1,
    max_nodes: _MaxNodes = 100,
    highlight: Annotated[Line | None, Query(description="Names, separated by commas.")] = None,
    format: _Format = "d3",
) -> Graph | Response:
    """An entity's neighbours to some depth or, without one, the most mentioned entities."""
    highlights = [name for name in (highlight or "").split(",") if name.strip()]
    return _as(format, graph.get_graph(call, view, entity, depth, max_nodes, highlights))


@router.get("/graph/path", response_model=Graph, responses=_ALSO_DOT)
def get_graph_path(
    view: _View,
    source: Name,
    target: Name,
    call: TheCall,
    depth: _Depth = 4,
    format: _Format = "d3",
) -> Graph | Response:
    """A shortest path between two entities, with its nodes in order. Empty if there is none."""
    return _as(format, graph.get_path(call, view, source, target, depth))


def _as(format: _Format, found: Graph) -> Graph | Response:
    return Response(to_dot(found), media_type=_DOT) if format == "dot" else found


@router.post("/links", status_code=201)
def create_link(body: NewLink, call: TheWrite) -> Link:
    """Link two memories of one scope. Recall follows the link."""
    return links.link(call, body)


@router.delete("/links/{link_id}", status_code=204)
def delete_link(link_id: UUID, call: TheWrite) -> None:
    """Remove a link. Its memories stay."""
    links.unlink(call, link_id)


@router.get("/memories/{memory_id}/links")
def get_links(
    memory_id: UUID,
    call: TheCall,
    type: LinkType | None = None,
    depth: _Depth = 1,
    max_nodes: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Neighbourhood:
    """The memories that one is linked to."""
    return links.get_neighbourhood(call, memory_id, type, depth, max_nodes)
