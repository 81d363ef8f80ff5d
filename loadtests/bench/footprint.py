"""What one write costs in time and bytes, and what the service costs to start and to hold."""

import tempfile
import time
from pathlib import Path
from statistics import median

import click
import psutil

from loadtests.bench.repository import bytes_by_table
from loadtests.bench.timing import bare_model, milliseconds
from loadtests.bench.workload import Workload
from loadtests.service import serving

_SIZES = (600, 10_000)
_TIMED_WRITES = 200
_STARTS = 5


def run(workload: Workload) -> None:
    turns, bare = workload.turns(max(_SIZES)), bare_model()
    with tempfile.TemporaryDirectory() as folder:
        with serving(Path(folder)) as service, service.client() as client:

            def post(path: str, body: object) -> None:
                client.post(path, json=body).raise_for_status()

            empty, writes = bytes_by_table(service), []
            for size, turn in enumerate(turns, start=1):
                writes.append(milliseconds(post, "/v1/memories", turn.as_memory("bench")))
                if size not in _SIZES:
                    continue
                write = median(writes[-_TIMED_WRITES:])
                last = turns[size - _TIMED_WRITES : size]
                embed = median(milliseconds(bare.embed_memories, [t.text]) for t in last)
                each = {t: (n - empty[t]) // size for t, n in bytes_by_table(service).items()}
                click.echo(
                    f"{size:>7} single writes: {write:.1f} ms each, {write / embed:.2f} times the "
                    f"bare model's {embed:.1f} ms; {sum(each.values())} bytes a turn {each}"
                )
            for query in workload.queries(max(_SIZES))[:200]:
                post("/v1/recall", {"scope": "bench", "query": query})
            resident = psutil.Process(service.process.pid).memory_info().rss
            click.echo(f"Resident after that and 200 recalls: {resident / 1e6:.0f} MB")
        starts = [_seconds_to_ready(Path(folder)) for _ in range(_STARTS)]
    click.echo(f"Warm start to ready, with the embedded Postgres: {median(starts):.1f} s")


def _seconds_to_ready(data_dir: Path) -> float:
    start = time.perf_counter()
    with serving(data_dir) as service, service.client() as client:
        client.get("/readyz").raise_for_status()
        return time.perf_counter() - start
