"""A graph in Graphviz's DOT language."""

from app.domain.knowledge.graph.shown import MENTIONED_WITH, Graph
from app.domain.text.escaping import clean

_HIGHLIGHT = ', style="rounded,filled", fillcolor=gold'


def to_dot(graph: Graph) -> str:
    """Nodes are numbered, so that a name appears only inside a quoted label."""
    numbers = {node.id: n for n, node in enumerate(graph.nodes)}
    nodes = (
        f"  n{numbers[node.id]} [label={_quoted(node.name)}{_HIGHLIGHT * node.highlighted}];"
        for node in graph.nodes
    )
    edges = (
        f"  n{numbers[edge.source]} -> n{numbers[edge.target]} "
        + (
            "[dir=none, style=dotted];"
            if edge.type == MENTIONED_WITH
            else f"[label={_quoted(edge.type + ' (outdated)' * edge.outdated)}];"
        )
        for edge in graph.links
    )
    return "\n".join(
        ["digraph memory {", "  node [shape=box, style=rounded];", *nodes, *edges, "}\n"]
    )


def _quoted(text: str) -> str:
    escaped = clean(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + escaped.replace("\n", "\\n") + '"'
