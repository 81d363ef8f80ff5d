"""Many yes-or-no outputs from one hidden layer over numbers, plus a sum over words."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from app.domain.learning.features import FEATURES

Matrix = NDArray[Any]
Wordings = Sequence[Sequence[int]]

_BATCH = 128
_RATE, _WORD_RATE = 2e-3, 8.0
_WORD_GAIN = 4.0
_DROPPED_NUMBERS, _DROPPED_UNITS, _DROPPED_WORDS = 0.15, 0.3, 0.3


class Network(NamedTuple):
    inner: Matrix
    inner_bias: Matrix
    outer: Matrix
    outer_bias: Matrix
    by_word: Matrix

    def chances(self, numbers: Matrix, wordings: Wordings) -> Matrix:
        """A line for each example, and a column for each output."""
        hidden = np.maximum(numbers @ self.inner + self.inner_bias, 0)
        odds = hidden @ self.outer + self.outer_bias
        for line, own in zip(odds, wordings, strict=False):
            line += self.by_word[own].sum(axis=0, dtype=np.float32) * _gain(own)
        return sigmoid(odds)

    @classmethod
    def fit(
        cls, numbers: Matrix, wordings: Wordings, labels: Matrix, units: int, rounds: int
    ) -> Self:
        """`numbers` should vary by about 1. A label that is not known is NaN."""
        random, share = np.random.default_rng(0), np.nanmean(labels, axis=0).clip(1e-3, 0.999)

        def noise(*shape: int) -> Matrix:
            return random.standard_normal(shape, np.float32) / 20

        def kept(shape: tuple[int, ...], dropped: float) -> Matrix:
            return (random.random(shape, np.float32) > dropped) / np.float32(1 - dropped)

        net = cls(
            *(noise(numbers.shape[1], units), noise(units), noise(units, len(share))),
            *(np.log(share / (1 - share)), np.zeros((FEATURES, len(share)), np.float32)),
        )
        moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in net[:4]]
        count = -(-len(labels) // _BATCH)
        orders = (random.permutation(len(labels)) for _ in range(rounds))
        for step, batch in enumerate(b for order in orders for b in np.array_split(order, count)):
            used, bag = _bag([wordings[n] for n in batch])
            present = bag.nonzero()
            bag[present] *= kept(present[0].shape, _DROPPED_WORDS)
            given = numbers[batch] * kept(numbers[batch].shape, _DROPPED_NUMBERS)
            active = kept((len(batch), units), _DROPPED_UNITS)
            hidden = np.maximum(given @ net.inner + net.inner_bias, 0) * active
            odds = hidden @ net.outer + net.outer_bias + bag @ net.by_word[used]
            error = np.nan_to_num(sigmoid(odds) - labels[batch]) / len(batch)
            back = (error @ net.outer.T) * (hidden > 0) * active

            # Adam for the layers and plain descent for the words, both slowing to a stop.
            pace = 1 - step / (rounds * count)
            slopes = (given.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0))
            for layer, slope, (mean, square) in zip(net, slopes, moments, strict=False):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                layer -= _RATE * pace * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8)
            net.by_word[used] -= _WORD_RATE * pace * (bag.T @ error)
        return net


def sigmoid(odds: Matrix) -> Matrix:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)


def _gain(wording: Sequence[int]) -> float:
    return float(_WORD_GAIN / max(len(wording), 1) ** 0.5)


def _bag(wordings: Wordings) -> tuple[NDArray[np.intp], Matrix]:
    """The features that occur, and each one's weight in each wording."""
    used, columns = np.unique(np.fromiter(chain(*wordings), np.intp), return_inverse=True)
    lines = np.arange(len(wordings)).repeat(list(map(len, wordings)))
    bag = np.zeros((len(wordings), len(used)), np.float32)
    bag[lines, columns] = np.array(list(map(_gain, wordings)))[lines]
    return used, bag
