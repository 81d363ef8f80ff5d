import pytest

from tests.harness import http_server, ok, running
from tests.reflection.provider import Provider, settings


@pytest.fixture(scope="module")
def served():
    provider = Provider()
    with http_server(provider.app) as url:
        yield provider, url
        provider.reset()


@pytest.fixture
def provider(served):
    yield served[0]
    served[0].reset()


@pytest.fixture(scope="module")
def service(module_database, served):
    """It has a database of its own, so that no other test's worker sees its jobs."""
    own = settings("openai", served[1], llm_retries=0, llm_batch_tokens=400, llm_reply_tokens=200)
    with running(module_database, **own) as service:
        yield service


@pytest.fixture
def reflect(api):
    def reflect(task, scope="ana", **fields):
        body = {"scope": scope, "task": task, "wait": True, **fields}
        return ok(api.post("/v1/reflections", json=body))

    return reflect
