"""The entity graph that some memories make. An edge lasts only as long as a memory states it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations, pairwise
from uuid import UUID

import networkx as nx

from app.domain.knowledge.entities.names import entity_key
from app.domain.knowledge.graph.claims import Claims, Mention, Relation, entity_hash
from app.domain.knowledge.graph.shown import MENTIONED_WITH, Edge, Graph, Node

_MOST_PAIRED = 7
"""Six names, and whoever says them."""
_MOST_CITED = 20


class Aliases:
    """Which names are one entity."""

    def __init__(self, aliases: Iterable[Mention]) -> None:
        pairs = [(alias.entity, alias.alias_of) for alias in aliases if alias.alias_of]
        self._secondary = {alias for alias, _ in pairs}
        groups = nx.connected_components(nx.Graph(pairs))
        self._groups = {entity: frozenset(group) for group in groups for entity in group}

    def all_of(self, entity: int) -> frozenset[int]:
        return self._groups.get(entity, frozenset([entity]))

    def main(self, entity: int) -> int:
        return min(self.all_of(entity), key=lambda one: (one in self._secondary, one))


class EntityGraph:
    def __init__(self, aliases: Aliases, relation: str | None = None) -> None:
        """Given a `relation`, it has only edges of that type."""
        self.aliases, self._relation = aliases, relation
        self._mentions: dict[int, dict[UUID, list[Mention]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._edges: dict[tuple[int, str, int], dict[UUID, bool]] = defaultdict(dict)
        """For each memory that states an edge, whether it is outdated there."""
        self._undirected: nx.Graph[int] = nx.Graph()
        self._seen: set[UUID] = set()

    def add(self, by_memory: Mapping[UUID, Claims], outdated: Mapping[UUID, set[Relation]]) -> None:
        """Newest first."""
        main = self.aliases.main
        for id in (id for id in by_memory if id not in self._seen):
            self._seen.add(id)
            mentions, relations = by_memory[id]
            for mention in mentions:
                self._mentions[main(mention.entity)][id].append(mention)
            present = sorted({main(mention.entity) for mention in mentions})
            self._undirected.add_nodes_from(present)
            edges = [(main(subject), type, main(object)) for subject, type, object in relations]
            past = {(main(a), type, main(b)) for a, type, b in outdated.get(id, ())}
            related = {frozenset((a, b)) for a, _, b in edges}
            pairs = combinations(present, 2) if len(present) <= _MOST_PAIRED else ()
            edges += [(a, MENTIONED_WITH, b) for a, b in pairs if {a, b} not in related]
            for a, type, b in edges:
                if self._relation in (None, type):
                    self._edges[a, type, b][id] = (a, type, b) in past
                    self._undirected.add_edge(a, b)

    def find(self, name: str) -> int:
        return self.aliases.main(entity_hash(name))

    def within(self, start: int, depth: int) -> list[int]:
        """The nearest first and, among those, the most mentioned."""
        if start not in self._undirected:
            return []
        steps = nx.single_source_shortest_path_length(self._undirected, start, depth)
        return sorted(steps, key=lambda entity: (steps[entity], -len(self._mentions[entity])))

    def most_mentioned(self) -> list[int]:
        return sorted(self._mentions, key=lambda entity: -len(self._mentions[entity]))

    def path(self, start: int, end: int, depth: int) -> list[int]:
        if start not in self._undirected:
            return []
        return nx.single_source_shortest_path(self._undirected, start, depth).get(end, [])

    def show(
        self, entities: list[int], most: int, highlights: Collection[int], *, as_path: bool = False
    ) -> Graph:
        nodes = {entity: self.node(entity, entity in highlights) for entity in entities[:most]}
        steps = set(map(frozenset, pairwise(entities)))
        links = [
            Edge(
                source=nodes[a].id,
                target=nodes[b].id,
                type=type,
                memory_ids=list(ids)[:_MOST_CITED],
                outdated=all(ids.values()),
            )
            for (a, type, b), ids in self._edges.items()
            if a in nodes and b in nodes and (not as_path or {a, b} in steps)
        ]
        return Graph(nodes=list(nodes.values()), links=links, truncated=len(entities) > most)

    def node(self, entity: int, highlighted: bool = False) -> Node:
        by_memory = self._mentions[entity]
        mentions = [mention for own in by_memory.values() for mention in own]
        names = Counter(m.name for m in mentions if m.entity == entity) or Counter(
            m.name for m in mentions
        )
        kinds = Counter(mention.kind for mention in mentions if mention.kind != "thing")
        name = names.most_common(1)[0][0]
        return Node(
            id=entity_key(name),
            name=name,
            kind=kinds.most_common(1)[0][0] if kinds else "thing",
            aliases=sorted({m.name for m in mentions if m.entity != entity} - {name}),
            mentions=len(by_memory),
            memory_ids=list(by_memory)[:_MOST_CITED],
            highlighted=highlighted,
        )
