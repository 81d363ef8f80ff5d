import json
import re
from copy import deepcopy

import pytest

from app.api.openapi import EXAMPLES, plain_name
from scripts.breaking_changes import breaking_changes
from scripts.generate_clients import DOCUMENT, ROOT
from tests.harness import ok, openapi_document

CURRENT = openapi_document()
ROUTES = [
    (method, path, operation)
    for path, operations in CURRENT["paths"].items()
    for method, operation in operations.items()
]
OPERATIONS = {route[2]["operationId"]: route for route in ROUTES}


def test_the_committed_document_is_the_one_that_is_served(api):
    is_fresh = json.loads(DOCUMENT.read_text()) == ok(api.get("/openapi.json"))
    assert is_fresh, "Run `make generate`."


def test_nothing_breaks_a_client_of_the_last_release():
    released = json.loads((ROOT / "clients/openapi.released.json").read_text())
    assert list(breaking_changes(released, CURRENT)) == []


def test_names_are_fit_for_methods_and_types():
    assert len(OPERATIONS) == len(ROUTES), "Two route functions share a name."
    assert [id for id in OPERATIONS if not re.fullmatch(r"[a-z_]{3,28}", id)] == []
    schemas = CURRENT["components"]["schemas"]
    assert [name for name in schemas if not re.fullmatch(r"[A-Z][A-Za-z0-9]+", name)] == []
    assert set(re.findall(r'"#/components/schemas/([^"]+)', json.dumps(CURRENT))) == set(schemas)


@pytest.mark.parametrize(
    ("generated", "plain"),
    [
        ("Page_MemoryView_", "MemoryPage"),
        ("Place-Input", "PlaceInput"),
        ("Place-Output", "Place"),
        ("app__api__routes__health__Health", "Health"),
        ("app__domain__analytics__Health", "AnalyticsHealth"),
    ],
)
def test_a_schema_gets_a_plain_name(generated, plain):
    assert plain_name(generated) == plain


def test_every_error_is_a_problem_and_every_route_says_whether_it_needs_a_key():
    for _, path, operation in ROUTES:
        errors = [r for status, r in operation["responses"].items() if status >= "4"]
        assert {kind for r in errors for kind in r["content"]} == {"application/problem+json"}, path
        assert operation["security"] == ([] if path in ("/healthz", "/readyz") else [{"key": []}])


MEMORY_ID = EXAMPLES["give_feedback"]["memory_id"]


@pytest.mark.parametrize("id", EXAMPLES)
def test_the_service_accepts_the_example(service, api, id):
    method, path, operation = OPERATIONS[id]
    memory_id = api.remember("Ana keeps bees.")["id"]
    example = json.dumps(operation["requestBody"]["content"]["application/json"]["example"])
    sender = service.operator if path == "/v1/tenants" else api
    url = path.format(memory_id=memory_id, session_id="tuesday")
    answer = sender.request(method, url, content=example.replace(MEMORY_ID, memory_id))
    assert "rejected" not in str(ok(answer))


TEXT, NUMBER, NULL = {"type": "string"}, {"type": "number"}, {"type": "null"}
KINDS = {"type": "string", "enum": ["a", "b"]}


def reference(name):
    return {"$ref": f"#/components/schemas/{name}"}


def record(*required, **properties):
    return {"type": "object", "required": list(required), "properties": properties}


OLD = {
    "paths": {
        "/": {
            "post": {
                "operationId": "put",
                "parameters": [{"in": "query", "name": "q", "schema": TEXT}],
                "requestBody": {"content": {"json": {"schema": reference("In")}}},
                "responses": {"200": {"content": {"json": {"schema": reference("Out")}}}},
            }
        }
    },
    "components": {
        "schemas": {
            "In": record("id", id=TEXT, size=NUMBER, kind={"anyOf": [KINDS, NULL]}),
            "Out": record(
                "id",
                id=TEXT,
                kind=KINDS,
                rows={"type": "array", "items": record(size=NUMBER)},
                parent=reference("Out"),
            ),
        }
    },
}
ROUTE = ("paths", "/", "post")
IN, OUT = (("components", "schemas", name) for name in ("In", "Out"))
IN_FIELD, OUT_FIELD = (*IN, "properties"), (*OUT, "properties")


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        (ROUTE, None, "was removed"),
        ((*ROUTE, "operationId"), "post", "was renamed"),
        ((*ROUTE, "parameters"), [], "query q was removed"),
        ((*ROUTE, "parameters", 0, "required"), True, "query q is now required"),
        ((*ROUTE, "parameters", 0, "schema"), NUMBER, "query q changed its type"),
        ((*ROUTE, "requestBody", "required"), True, "body is now required"),
        ((*ROUTE, "responses", "200"), None, "200 was removed"),
        ((*IN, "required"), ["id", "size"], "body json size is now required"),
        ((*IN_FIELD, "size"), None, "body json size was removed"),
        ((*IN_FIELD, "size"), {"type": "integer"}, "body json size changed its type"),
        ((*IN_FIELD, "id"), KINDS, "body json id now takes only some values"),
        ((*IN_FIELD, "kind"), KINDS, "body json kind changed its type"),
        ((*IN_FIELD, "kind", "anyOf", 0, "enum"), ["a"], "body json kind no longer takes b"),
        ((*OUT, "required"), [], "200 json id may now be missing"),
        ((*OUT_FIELD, "id"), {"anyOf": [TEXT, NULL]}, "200 json id changed its type"),
        ((*OUT_FIELD, "rows", "items"), record(), "200 json rows * size was removed"),
        ((*IN_FIELD, "new"), record("part", part=TEXT), None),
        ((*IN_FIELD, "id"), {"anyOf": [TEXT, NUMBER]}, None),
        ((*IN_FIELD, "kind", "anyOf", 0), TEXT, None),
        ((*IN, "required"), [], None),
        ((*OUT_FIELD, "new"), TEXT, None),
        ((*OUT_FIELD, "kind", "enum"), ["a", "b", "c"], None),
    ],
)
def test_breaking_changes_are_told_from_harmless_ones(place, value, complaint):
    new = parent = json.loads(json.dumps(OLD))
    for step in place[:-1]:
        parent = parent[step]
    if value is None:
        del parent[place[-1]]
    else:
        parent[place[-1]] = value
    assert list(breaking_changes(OLD, new)) == ([f"put: {complaint}"] if complaint else [])


def test_a_new_required_field_breaks_every_operation_that_takes_it():
    new = deepcopy(CURRENT)
    draft = new["components"]["schemas"]["Draft"]
    draft["properties"]["colour"] = TEXT
    draft["required"].append("colour")
    broken = {change.partition(":")[0] for change in breaking_changes(CURRENT, new)}
    assert broken >= {"create_memory", "create_memories"}
