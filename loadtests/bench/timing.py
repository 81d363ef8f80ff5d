"""Clocks, and the bare model that every figure is compared with."""

import time
from collections.abc import Callable

from app import startup
from app.inference.embedder import Embedder
from app.settings import DEFAULT_EMBEDDING_MODEL, Settings


def milliseconds(action: Callable[..., object], *args: object, **kwargs: object) -> float:
    start = time.perf_counter()
    action(*args, **kwargs)
    return (time.perf_counter() - start) * 1000


def bare_model() -> Embedder:
    """fp32 on one thread, when it is given one text at a time."""
    settings = Settings(
        embedding_model=DEFAULT_EMBEDDING_MODEL, model_precision="fp32", embedding_url=None
    )
    embedder = startup.load_models(settings).embedder
    assert embedder is not None
    return embedder
