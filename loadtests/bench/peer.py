"""mem0 on the same turns, queries, model file and Postgres, in an environment of its own."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import click
import httpx

from app.inference.model_files import find_model
from app.settings import DEFAULT_EMBEDDING_MODEL, Settings
from loadtests.bench import repository
from loadtests.bench.latency import QUERIES, ROUNDS, recall_times, scope_of
from loadtests.bench.timing import milliseconds
from loadtests.bench.workload import Workload
from loadtests.service import Service

_PACKAGES = ("mem0ai==2.2.1", "psycopg[binary,pool]", "onnxruntime", "tokenizers>=1,<2")
_SERVER = ("fastapi", "uvicorn", "uvloop", "httptools")
_SCRIPT = Path(__file__).with_name("mem0_side.py")


def run(service: Service, workload: Workload, size: int) -> None:
    files = find_model(DEFAULT_EMBEDDING_MODEL, "int8", Settings().cache_dir, download=False)
    uv = [os.environ.get("UV", "uv"), "run", "--quiet", "--isolated", "--no-project"]
    with tempfile.TemporaryDirectory() as folder, repository.spare_database(service) as url:
        task = {
            "database_url": url,
            "weights": str(files.weights),
            "tokenizer": str(files.folder / "tokenizer.json"),
            "turns": [turn.text for turn in workload.turns(size)],
        }
        quiet = {"MEM0_DIR": folder, "MEM0_TELEMETRY": "false", "ORT_DISABLE_TELEMETRY": "1"}
        with subprocess.Popen(
            [*uv, *(f"--with={name}" for name in (*_PACKAGES, *_SERVER)), "python", "-P", _SCRIPT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | quiet,
            cwd=folder,
            text=True,
        ) as process:
            try:
                assert process.stdout is not None
                print(json.dumps(task), file=process.stdin, flush=True)
                ready = json.loads(process.stdout.readline())
                click.echo(
                    f"mem0 in {size:>6}: stores {ready['turns_a_second']:.0f} turns a second"
                )
                _compare(service, workload, size, f"http://127.0.0.1:{ready['port']}")
            finally:
                process.terminate()


def _compare(service: Service, workload: Workload, size: int, url: str) -> None:
    ours, theirs, inside = [], [], []
    with service.client() as client, httpx.Client(base_url=url) as peer:

        def search(query: str) -> None:
            answer = peer.post("/search", json={"query": query}).raise_for_status().json()
            inside.append(answer["milliseconds"])

        scope, queries = scope_of(client, workload, size), workload.queries(size)
        repository.settle(service)
        # In turns, so that a change in the machine's speed touches both.
        for own in (queries[n:QUERIES:ROUNDS] for n in range(ROUNDS)):
            ours += recall_times(client, scope, own)
            theirs += [milliseconds(search, query) for query in own]
    for how, times in (("over HTTP", theirs), ("in its process", inside)):
        click.echo(
            f"  Its search takes {median(times):.1f} ms {how} = "
            f"{median(times) / median(ours):.2f} times our {median(ours):.1f} ms over HTTP"
        )
