"""The small-talk gate's weights. `loadtests/fit/small_talk.py` rebuilds them."""

from functools import cache
from pathlib import Path

import numpy as np

from app.domain.learning.network import Network
from app.domain.memories.small_talk import SmallTalk

FOLDER = Path(__file__).with_name("data") / "small_talk"
_FILE = FOLDER / "weights.npz"


@cache
def load_small_talk() -> SmallTalk:
    with np.load(_FILE) as saved:
        network = Network(*(saved[name].astype(np.float32) for name in Network._fields))
        return SmallTalk(network, saved["runs"].tolist())


def save_small_talk(model: SmallTalk) -> None:
    layers = {name: layer.astype(np.float16) for name, layer in model.network._asdict().items()}
    np.savez_compressed(_FILE, runs=sorted(model.runs), **layers)
