import time
from types import SimpleNamespace

import pytest
from fastapi.responses import JSONResponse, PlainTextResponse

from app.domain.errors import SetupError, Unavailable
from app.inference.endpoint_embedder import EndpointEmbedder
from app.inference.models import Models
from app.services.index.reindex import take_step
from app.settings import Settings
from tests.harness import eventually, running
from tests.stand_ins import embedding_endpoint


@pytest.fixture
def endpoint():
    with embedding_endpoint() as endpoint:
        yield endpoint


def test_recall_through_an_endpoint_that_fails_and_recovers(own_database, endpoint):
    settings = {"embedding_url": endpoint.url, "embedding_model": "m", "embedding_api_key": "k"}
    with running(own_database, worker=False, entailment_model="none", **settings) as service:
        api = service.new_tenant()
        eventually(service.runtime.models.heads.for_model)
        long = "filler " * 300 + "car " * 100
        api.batch(["Tea is ready.", long, "Rain is due."])
        assert api.recall("automobile")[0] == long
        assert endpoint.requests[-1] == ("Bearer k", {"model": "m", "input": ["automobile"]})
        assert service.sql("SELECT DISTINCT model FROM vectors") == [("m@endpoint-100",)]

        endpoint.answer = PlainTextResponse("overloaded", 503)
        api.remember("See the doctor.")
        assert api.stats()["pending_index"] == 1
        answer = api.ask("doctor").json()
        assert (answer["degraded"], answer["results"][0]["memory"]["content"]) == (
            True,
            "See the doctor.",
        )

        endpoint.answer = None
        [(scope_id,)] = service.sql("SELECT id FROM scopes")
        take_step(service.runtime, api.tenant_id, scope_id)
        assert api.recall("physician")[0] == "See the doctor."


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (PlainTextResponse("no", 401), "answered 401"),
        (PlainTextResponse("<html>"), "did not answer with embeddings"),
        (JSONResponse({"data": []}), "did not answer with embeddings"),
        (JSONResponse({"data": [{"embedding": [1, None]}]}), "broken embeddings"),
        (JSONResponse({"data": [{"embedding": [1, 2]}]}), "2 dimensions, not 100"),
    ],
)
def test_a_bad_answer_is_named(endpoint, answer, cause):
    embedder = EndpointEmbedder(endpoint.url, "m", None, 5)
    endpoint.answer = answer
    with pytest.raises(Unavailable, match=cause):
        embedder.embed_query("tea")


def test_a_large_batch_is_sent_in_parts_that_any_server_takes(endpoint):
    texts = [f"hive {n}" for n in range(70)]
    assert len(EndpointEmbedder(endpoint.url, "m", None, 5).embed_memories(texts)) == 70


def test_an_endpoint_that_hangs_is_left_alone_for_a_while(endpoint, monkeypatch):
    embedder, later = EndpointEmbedder(endpoint.url, "m", None, 1), time.monotonic() + 3600
    endpoint.hangs = True
    with pytest.raises(Unavailable, match="ReadTimeout"):
        embedder.embed_query("tea")
    endpoint.hangs, asked = False, len(endpoint.requests)
    with pytest.raises(Unavailable, match="a moment ago"):
        embedder.embed_query("tea")
    assert len(endpoint.requests) == asked

    monkeypatch.setattr("app.inference.endpoint.time", SimpleNamespace(monotonic=lambda: later))
    assert [len(embedder.embed_query("tea")) for _ in range(2)] == [100, 100]


def test_a_wrong_address_is_explained_at_start(endpoint):
    with pytest.raises(SetupError, match=r"(?s)answered 404.*RECOLLECT_EMBEDDING_URL"):
        Models(Settings(_env_file=None, embedding_url=f"{endpoint.url}/wrong"))
