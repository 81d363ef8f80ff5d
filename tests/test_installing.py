import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from loadtests.service import serving
from tests.harness import ok

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv") or ROOT / ".tools/bin/uv"


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], check=True, cwd=ROOT)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Each source takes the other's place, so the dependencies are compiled once."""
    folder = tmp_path_factory.mktemp("venv")
    uv("venv", "--python", sys.executable, folder)
    return folder


@pytest.fixture(params=["wheel", "git"])
def command(request, venv, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        uv("build", "--out-dir", tmp_path)
        [package] = tmp_path.glob("*.whl")
    uv("pip", "install", "--exact", "--no-compile-bytecode", "--python", venv, package)
    yield [venv / "bin/recollect"]
    uv("pip", "uninstall", "--python", venv, "recollect")


def test_installed_outside_the_checkout_it_serves_and_recalls(tmp_path, command):
    with serving(tmp_path / "data", command=command) as service, service.client() as client:
        assert "Recollect" in client.get("/console", follow_redirects=True).text
        ok(client.post("/v1/memories", json={"scope": "me", "content": "I keep bees."}))
        answer = ok(client.post("/v1/recall", json={"scope": "me", "query": "beekeeping"}))
    assert [result["memory"]["content"] for result in answer["results"]] == ["I keep bees."]
