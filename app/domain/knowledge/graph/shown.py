"""A graph as callers see it."""

from uuid import UUID

from app.domain.fields import Output

MENTIONED_WITH = "mentioned_with"


class Node(Output):
    id: str
    name: str
    kind: str
    aliases: list[str]
    mentions: int
    memory_ids: list[UUID]
    """The latest twenty."""
    highlighted: bool = False


class Edge(Output):
    source: str
    target: str
    type: str
    memory_ids: list[UUID]
    outdated: bool = False
    """Every memory that states this relation has it only in an outdated statement."""


class Graph(Output):
    """In the shape that D3's force layout takes."""

    nodes: list[Node]
    links: list[Edge]
    truncated: bool
