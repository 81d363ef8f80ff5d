"""Splitting a timeline into episodes: first at long pauses, and then by subject."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from app.domain.fields import Output
from app.domain.index.records import Vectors
from app.domain.index.similarity import similarities
from app.domain.knowledge.patterns import group_by_subject, themes
from app.domain.memory import Memory

Method = Literal["sequential", "spectral", "modularity", "conductance"]
Matrix = NDArray[np.floating]
Labels = NDArray[np.integer]

_FEWEST = 3
"""No stretch is cut into parts smaller than this, where the method allows a say."""
_WINDOW = 3
_SHIFT = 0.6
_MOST_CLUSTERS = 12
_MEMORIES_TO_HALVE_A_TIE = 12
_THIN_CUT = 0.25
_FAINTEST_TIE = 0.01


class Episode(Output):
    started_at: datetime
    ended_at: datetime
    themes: list[str]
    memory_ids: list[UUID]


class Episodes(Output):
    items: list[Episode]
    """Earliest first."""
    truncated: bool
    """There are earlier memories than those that were read."""


def find_episodes(
    timeline: Sequence[Memory], vectors: Mapping[int, Vectors], method: Method, gap: timedelta
) -> list[Episode]:
    episodes = []
    for stretch in _stretches(timeline, gap):
        labels: Labels = np.zeros(len(stretch), int)
        if len(stretch) >= 2 * _FEWEST:
            labels = _METHODS[method](similarities(stretch, vectors).clip(0).astype(float))
        for label in dict.fromkeys(labels.tolist()):
            members = [stretch[n] for n in np.flatnonzero(labels == label).tolist()]
            episodes.append(
                Episode(
                    started_at=members[0].occurred_at,
                    ended_at=members[-1].occurred_at,
                    themes=[
                        theme.theme for theme in themes(group_by_subject(members), fewest=2)[:3]
                    ],
                    memory_ids=[memory.id for memory in members],
                )
            )
    return episodes


def _stretches(timeline: Sequence[Memory], gap: timedelta) -> Iterator[Sequence[Memory]]:
    start = 0
    for n in range(1, len(timeline) + 1):
        if n == len(timeline) or timeline[n].occurred_at - timeline[n - 1].occurred_at > gap:
            yield timeline[start:n]
            start = n


def _sequential(similar: Matrix) -> Labels:
    """Cuts where the memories before are much less like those after than like each other."""

    def contrast(n: int) -> float:
        before, after = slice(n - _WINDOW, n), slice(n, n + _WINDOW)
        within = [
            similar[side, side][np.triu_indices(_WINDOW, 1)].mean() for side in (before, after)
        ]
        return float(similar[before, after].mean() / max(np.mean(within), 1e-9))

    contrasts = {n: contrast(n) for n in range(_WINDOW, len(similar) - _WINDOW + 1)}
    is_start = np.zeros(len(similar), int)
    for n in sorted(contrasts, key=contrasts.__getitem__):
        is_related = (
            similar[n - _WINDOW : n + _WINDOW, n - _WINDOW : n + _WINDOW].sum()
            > 2 * _WINDOW * similar[n, n]
        )
        if (
            contrasts[n] < _SHIFT
            and is_related
            and not is_start[n - _FEWEST + 1 : n + _FEWEST].any()
        ):
            is_start[n] = 1
    return np.cumsum(is_start)


def _spectral(similar: Matrix) -> Labels:
    """The widest gap in the Laplacian's spectrum says how many clusters there are.

    They are assigned as by Damle, Minden and Ying (2019), which needs no random start.
    """
    ties = _ties(similar)
    spectrum, vectors = np.linalg.eigh(_laplacian(ties))
    most = min(_MOST_CLUSTERS, len(ties) // _FEWEST)
    count = 1 + int(np.diff(spectrum[: most + 1]).argmax())
    rest = points = vectors[:, :count] / np.sqrt(ties.sum(axis=1))[:, None]
    # Each cluster is represented by the point that the earlier ones explain least.
    chosen = []
    for _ in range(count):
        chosen.append(np.linalg.norm(rest, axis=1).argmax())
        axis = rest[chosen[-1]]
        rest = rest - np.outer(rest @ axis, axis) / (axis @ axis)
    left, _, right = np.linalg.svd(points[chosen].T)
    return np.asarray(np.abs(points @ left @ right).argmax(axis=1))


def _modularity(similar: Matrix) -> Labels:
    import networkx as nx  # Here, since it would slow every start.

    ties, labels = _ties(similar), np.zeros(len(similar), int)
    graph = nx.from_numpy_array(np.where(ties >= _FAINTEST_TIE, ties, 0))
    for label, members in enumerate(nx.community.louvain_communities(graph, seed=0)):
        labels[list(members)] = label
    return labels


def _conductance(similar: Matrix) -> Labels:
    """Halves the graph along its Fiedler vector, for as long as there is a thin cut."""
    ties, labels = _ties(similar), np.zeros(len(similar), int)
    parts = [np.arange(len(ties))]
    while parts:
        if len(part := parts.pop()) < 2 * _FEWEST:
            continue
        own = ties[np.ix_(part, part)]
        order = np.argsort(np.linalg.eigh(_laplacian(own))[1][:, 1] / np.sqrt(own.sum(axis=1)))
        own = own[np.ix_(order, order)]
        volume = np.cumsum(own.sum(axis=1))
        crossing = volume - 2 * np.cumsum(np.tril(own).sum(axis=1))
        sizes = np.arange(_FEWEST, len(part) - _FEWEST + 1)
        conductance = crossing[sizes - 1] / np.minimum(volume, volume[-1] - volume)[sizes - 1]
        if conductance.min() < _THIN_CUT:
            halves = np.split(part[order], [sizes[conductance.argmin()]])
            labels[halves[1]] = labels.max() + 1
            parts += halves
    return labels


def _ties(similar: Matrix) -> Matrix:
    """Similarity, weakened by distance in the timeline. A faint tie keeps neighbours connected."""
    apart = np.abs(np.subtract.outer(*[np.arange(len(similar))] * 2))
    ties = similar**2 * 0.5 ** (apart / _MEMORIES_TO_HALVE_A_TIE) + _FAINTEST_TIE * (apart == 1)
    return np.asarray(ties * (apart > 0) + 1e-9 * (apart > 0))


def _laplacian(ties: Matrix) -> Matrix:
    scale = 1 / np.sqrt(ties.sum(axis=1))
    return np.asarray(np.eye(len(ties)) - scale[:, None] * ties * scale)


_METHODS = {
    "sequential": _sequential,
    "spectral": _spectral,
    "modularity": _modularity,
    "conductance": _conductance,
}
