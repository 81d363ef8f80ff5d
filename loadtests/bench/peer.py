"""mem0 on the same turns, queries, model file and Postgres, in an environment of its own."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import click

from app.inference.model_files import find_model
from app.settings import DEFAULT_EMBEDDING_MODEL, Settings
from loadtests.bench import repository
from loadtests.bench.latency import QUERIES, recall_times, scope_of
from loadtests.bench.workload import Workload
from loadtests.service import Service

_PACKAGES = ("mem0ai==2.2.1", "psycopg[binary,pool]", "onnxruntime", "tokenizers>=1,<2")
_SCRIPT = Path(__file__).with_name("mem0_side.py")


def run(service: Service, workload: Workload, size: int) -> None:
    files = find_model(DEFAULT_EMBEDDING_MODEL, "int8", Settings().cache_dir, download=False)
    queries = workload.queries(size)[:QUERIES]
    uv = [os.environ.get("UV", "uv"), "run", "--quiet", "--isolated", "--no-project"]
    with tempfile.TemporaryDirectory() as folder, repository.spare_database(service) as url:
        task = {
            "database_url": url,
            "weights": str(files.weights),
            "tokenizer": str(files.folder / "tokenizer.json"),
            "turns": [turn.text for turn in workload.turns(size)],
            "queries": queries,
        }
        quiet = {"MEM0_DIR": folder, "MEM0_TELEMETRY": "false", "ORT_DISABLE_TELEMETRY": "1"}
        output = subprocess.check_output(
            [*uv, *(f"--with={package}" for package in _PACKAGES), "python", "-P", _SCRIPT],
            input=json.dumps(task).encode(),
            env=os.environ | quiet,
            cwd=folder,
        )
    theirs = json.loads(output)
    with service.client() as client:
        ours = median(recall_times(client, scope_of(client, workload, size), queries))
    click.echo(
        f"mem0 in {size:>6}: {theirs['turns_a_second']:.0f} turns a second; search takes "
        f"{theirs['search_ms']:.1f} ms in its own process = {theirs['search_ms'] / ours:.2f} times "
        f"our {ours:.1f} ms over HTTP"
    )
