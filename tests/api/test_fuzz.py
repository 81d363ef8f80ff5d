"""Seeded requests generated from the OpenAPI document, valid and invalid."""

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from schemathesis.transport.requests import SameHostRedirectsSession

from tests.harness import openapi_document

ROUTES = [
    f"{method.upper()} {path}"
    for path, operations in openapi_document()["paths"].items()
    for method in operations
]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def target(service):
    api = service.new_tenant()
    return api, api.remember("I keep bees.", "0")


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(openapi_document())


@pytest.fixture(scope="module")
def session():
    with SameHostRedirectsSession() as session:
        session.trust_env = False
        yield session


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
def send(service, target, session, case):
    api, memory = target
    if case.method == "PATCH" and "memory_id" in case.path_parameters:
        case.path_parameters["memory_id"] = memory["id"]
    key = service.operator.key if case.path.startswith("/v1/tenants") else api.key
    headers = {"Authorization": f"Bearer {key}"}
    case.call_and_validate(base_url=service.url, session=session, headers=headers, checks=CHECKS)


@pytest.mark.usefixtures("target")
@pytest.mark.parametrize("route", ROUTES)
def test_no_request_breaks_the_service(request, route):
    """A route's cases are made as it runs. Otherwise each process that collects would make all."""
    schemathesis.pytest.from_fixture("schema").include(name=route).parametrize()(send)(
        request=request
    )
