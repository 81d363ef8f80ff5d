"""The fitted numbers of the ranking model."""

from typing import Generic, Literal, TypeVar

from app.domain.fields import Input

Kind = Literal["turn", "fact"]
Mode = Literal["with_vectors", "keywords_only"]
T = TypeVar("T")


class ByMode(Input, Generic[T], use_attribute_docstrings=False):
    with_vectors: T
    keywords_only: T


class ByKind(Input, Generic[T], use_attribute_docstrings=False):
    turn: ByMode[T]
    fact: ByMode[T]


class Calibration(Input):
    """Maps the sum of the signals to the log-odds that a result is evidence."""

    scale: float
    offset: float


class GraphWeights(Input):
    """In log-odds, for a memory that is tied to the best result."""

    entity: float = 0
    link: float = 0
    cause: float = 0
    """For its cause, when the query asks why."""


class Weights(Input):
    relevance: ByKind[dict[str, float]]
    """By signal, in log-odds. A signal that is not named does not apply."""
    graph: GraphWeights = GraphWeights()
    calibration: Calibration
    abstention: ByKind[dict[str, float]]
    """By measure. Below a sum of 0, that kind of memory holds no answer."""

    def blended(self, kind: Kind, trust: float) -> dict[str, float]:
        """The weights of relevance, as far between the two modes as vectors are trusted."""
        modes: ByMode[dict[str, float]] = getattr(self.relevance, kind)
        return {
            name: trust * weight + (1 - trust) * modes.keywords_only.get(name, 0)
            for name, weight in modes.with_vectors.items()
        }
