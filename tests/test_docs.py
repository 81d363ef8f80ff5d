import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from scripts.generate_reference import FOLDER, PAGES, render

ROOT = Path(__file__).parents[1]


def run_examples(blocks, service, api):
    """What each `curl` in them answers."""
    script = 'curl() { command curl -sS --fail-with-body "$@" && echo; }\n' + "".join(blocks)
    output = subprocess.check_output(
        ["bash", "-ec", script], env=os.environ | {"URL": service.url, "KEY": api.key}
    )
    return map(json.loads, output.splitlines())


def examples(page):
    return re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_readme_runs(service, api):
    blocks = "".join(block for block in examples("README.md") if "curl" in block)
    here = re.sub(r"^KEY=.*", "", blocks).replace("http://127.0.0.1:8000", "$URL")
    _, recalled, turn = run_examples([here], service, api)
    assert "peanuts" in turn["context"]["text"]
    assert [r["memory"]["content"] for r in recalled["results"]] == ["I am allergic to peanuts."]


def test_the_quickstart_runs(service, api):
    answers = run_examples(examples("docs/quickstart.md"), service, api)
    _, turn, recalled, _, _, past, erased, key = answers
    assert "peanuts" in turn["context"]["text"]
    assert (len(erased["erased"]), erased["residue"]) == (1, 0)
    assert "Lisbon" in str([result["memory"]["content"] for result in recalled["results"]])
    assert [memory["content"] for memory in past["items"]] == ["Ana lives in Lyon."]
    assert api.with_key(key["api_key"]).stats()["memories"] == 3


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_is_fresh(name):
    is_fresh = (FOLDER / f"{name}.md").read_text("utf-8") == render(name)
    assert is_fresh, "Run `make generate`."


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for path, anchor in set(re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, anchor)
