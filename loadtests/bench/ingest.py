"""Batch writes beside the bare model, and recall while the background catches up."""

import threading
import time
from collections.abc import Sequence
from itertools import cycle
from statistics import median
from uuid import uuid4

import click
import httpx

from loadtests.bench.latency import QUERIES, recall_times, scope_of
from loadtests.bench.timing import bare_model, milliseconds
from loadtests.bench.workload import Workload
from loadtests.conversations import Turn
from loadtests.service import Service

_TURNS = 2500
_BATCH = 500
_BARE_SAMPLE = 5


def run(service: Service, workload: Workload) -> None:
    turns, bare = workload.turns(_TURNS), bare_model()
    sample = turns[::_BARE_SAMPLE]
    bare_rate = (
        1000 * len(sample) / sum(milliseconds(bare.embed_memories, [t.text]) for t in sample)
    )
    click.echo(f"The bare model embeds {bare_rate:.0f} turns a second")
    with service.client() as client, service.client() as writer:
        for index in ("now", "background"):
            scope = str(uuid4())
            rate = 1000 * len(turns) / milliseconds(_write, client, scope, turns, index)
            click.echo(f"Ingest, index {index}: {rate:.0f} a second = {rate / bare_rate:.1f} times")
            while _pending(client, scope):
                time.sleep(0.2)

        asked, queries = scope_of(client, workload, 600), workload.queries(600)
        idle = median(recall_times(client, asked, queries[:QUERIES]))
        scope, fresh = str(uuid4()), cycle(queries)
        writing = threading.Thread(target=_write, args=(writer, scope, turns, "background"))
        writing.start()
        during_writes, during_job = [], []
        while writing.is_alive():
            during_writes += recall_times(client, asked, [next(fresh)])
        while _pending(client, scope):
            during_job += recall_times(client, asked, [next(fresh) for _ in range(20)])
    for phase, times in (("batches arrive", during_writes), ("the job embeds", during_job)):
        click.echo(f"Recall while {phase}: {median(times) / idle:.2f} times its idle median")


def _write(client: httpx.Client, scope: str, turns: Sequence[Turn], index: str) -> None:
    for start in range(0, len(turns), _BATCH):
        batch = [turn.as_memory(scope) for turn in turns[start : start + _BATCH]]
        body = {"memories": batch, "index": index}
        client.post("/v1/memories/batch", json=body).raise_for_status()


def _pending(client: httpx.Client, scope: str) -> int:
    return int(client.get("/v1/stats", params={"scope": scope}).json()["pending_index"])
