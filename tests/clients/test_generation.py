import asyncio
from types import SimpleNamespace

import httpx
import pytest

from recollect_client import AsyncRecollect, Recollect
from recollect_client.operations import Operations
from scripts.generate_clients import PACKAGE, models_source, operations_source
from scripts.python_operations import operations_module
from tests.harness import openapi_document

BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_ROUTES = {
    "/file": {
        "get": {
            "operationId": "download",
            "summary": "Download",
            "parameters": [{"in": "query", "name": "from", "schema": {"type": "integer"}}],
            "responses": {"200": {"content": {"application/json": {"schema": {}}, "text/csv": {}}}},
        },
        "post": {
            "operationId": "upload",
            "summary": "Upload",
            "requestBody": {"content": BINARY},
            "responses": {"204": {}},
        },
    }
}


@pytest.mark.parametrize(
    ("name", "source"), [("models.py", models_source), ("operations.py", operations_source)]
)
def test_generated_code_is_fresh(name, source):
    is_fresh = (PACKAGE / name).read_text("utf-8") == source(openapi_document())
    assert is_fresh, "Run `make generate`."


def test_no_short_name_hides_an_operation():
    short = {name for name in vars(Recollect) if not name.startswith("_")}
    assert short == {name for name in vars(AsyncRecollect) if not name.startswith("_")}
    assert short.isdisjoint(vars(Operations))


def test_files_go_up_whole_on_each_try_and_come_down_as_streams(tmp_path, monkeypatch):
    monkeypatch.setattr("recollect_client.transport._FIRST_PAUSE", 0)
    exec(operations_module({"paths": FILE_ROUTES}), names := {})
    generated, received = SimpleNamespace(**names), []
    (file := tmp_path / "file").write_bytes(content := b"\xff\0" * 200_000)

    def answer(request):
        if request.method == "GET":
            return httpx.Response(200, content=request.url.query)
        received.append(request.content)
        return httpx.Response(503 if len(received) % 2 else 204)

    options = {"api_key": "key", "transport": httpx.MockTransport(answer)}
    generated.Operations(**options).upload(content)
    generated.Operations(**options).upload(file)
    asyncio.run(generated.AsyncOperations(**options).upload(file))
    assert received == [content] * 6
    assert list(generated.Operations(**options).download(from_=3)) == [b"from=3"]
