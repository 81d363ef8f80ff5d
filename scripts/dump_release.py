"""Makes the files with which the tests check that a release's data still opens.

python -m scripts.dump_release PATH/TO/ITS/.venv/bin/python tests/database/released/0009
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx
import psutil

from app.embedded.server import running_url
from loadtests.service import serving

_READ = ("memories", "sessions", "conflicts", "gaps", "srs/cards", "policy", "audit", "entities")


def fill(client: httpx.Client) -> None:
    def post(path: str, **body: object) -> Any:
        return client.post(f"/v1/{path}", json=body).raise_for_status().json()

    def remember(content: str, **fields: object) -> str:
        return str(post("memories", scope="ana", content=content, **fields)["memory"]["id"])

    client.patch("/v1/policy?scope=ana", json={"timezone": "Europe/Lisbon"}).raise_for_status()
    for town in ("Leeds", "Porto"):
        remember(f"My office is in {town}.", key="office")
    cat = remember(
        "Nora sleeps all day.", entities=[{"name": "Nora", "kind": "cat"}], tags=["pets"]
    )
    allergy = remember("I am allergic to sesame.", pinned=True, metadata={"source": "form"})
    for content in (
        "I live in Ghent.",
        "I live in Oslo.",
        "I am 30 years old.",
        "I am 31 years old.",
    ):
        remember(content)
    conflict = client.get("/v1/conflicts?scope=ana").json()["items"][0]["id"]
    post(f"conflicts/{conflict}/resolve", resolution="keep_both")
    turns = {"user": "My sister Ines plays the cello.", "assistant": "That is a fine instrument."}
    messages = [{"role": role, "content": content} for role, content in turns.items()]
    post("sessions/s1/messages", scope="ana", messages=messages)
    post("links", source_id=cat, target_id=allergy, type="associative")
    post("feedback", memory_id=allergy, vote="up")
    post("srs/cards", memory_id=allergy)
    post("gaps", scope="ana", topic="holidays")
    post("forget", scope="ana", memory_ids=[remember("The door code is 4417.")])

    # Each of these leaves a job in the queue.
    post(
        "memories/batch",
        memories=[{"scope": "ben", "content": "My car is red."}],
        index="background",
    )
    key = post("keys", permissions=["write"])
    stolen = {"Authorization": f"Bearer {key['api_key']}"}
    client.post("/v1/memories", json={"scope": "cat", "content": "Trust no one."}, headers=stolen)
    post("incidents", key_id=key["id"], since=0, action="erase")


def main(python: str, folder: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), command=(python, "-m", "app"), run_worker="false") as service,
        service.client() as client,
    ):
        fill(client)
        seen = {
            "api_key": client.headers["Authorization"].removeprefix("Bearer "),
            "answers": {path: client.get(f"/v1/{path}?scope=ana").json() for path in _READ},
        }
        export = client.get("/v1/export?scope=ana").raise_for_status().content
        postgres = psutil.Process(int(Path(data, "postgres/postmaster.pid").read_text().split()[0]))
        program = Path(postgres.exe()).with_name("pg_dump")
        plainly = ("--inserts", "--no-owner", "--no-privileges")
        dump = subprocess.check_output([str(program), *plainly, running_url(Path(data)) or ""])
    folder.mkdir(parents=True, exist_ok=True)
    # Lines that start with a backslash are for psql alone.
    (folder / "dump.sql.gz").write_bytes(gzip.compress(re.sub(rb"(?m)^\\.*", b"", dump), mtime=0))
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))
    (folder / "export.jsonl.gz").write_bytes(gzip.compress(export, mtime=0))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
