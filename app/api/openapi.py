"""The parts of the OpenAPI document that routes do not declare."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from app.api.problems import Problem, documented

EXAMPLES: dict[str, Any] = json.loads(Path(__file__).with_name("examples.json").read_bytes())
"""Request bodies, by operation. A test sends each to the service."""

_PUBLIC = ("/healthz", "/readyz")
_KEY = {
    "type": "http",
    "scheme": "bearer",
    "description": "A tenant's API key or, to manage tenants, the operator's key.",
}
_REFERENCE = re.compile(r'(?<="#/components/schemas/)[^"]+')


def complete_openapi(app: FastAPI) -> None:
    """The guard checks keys and words errors outside FastAPI's sight, so describe them here."""
    generate = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = _with_plain_names(generate())
        document["components"]["securitySchemes"] = {"key": _KEY}
        for path, operations in document["paths"].items():
            for operation in operations.values():
                _complete(operation, is_public=path in _PUBLIC)
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(operation: dict[str, Any], is_public: bool) -> None:
    operation["security"] = [] if is_public else [{"key": []}]
    operation["responses"]["500"] = documented("Something went wrong in the service.")
    if example := EXAMPLES.get(operation["operationId"]):
        operation["requestBody"]["content"]["application/json"]["example"] = example
    for parameter in operation.get("parameters", ()):
        parameter["schema"].pop("title", None)


def _with_plain_names(generated: dict[str, Any]) -> dict[str, Any]:
    """A copy whose schemas are named as a client's types should be."""
    names = {name: plain_name(name) for name in generated["components"]["schemas"]}
    if clashes := [name for name, count in Counter(names.values()).items() if count > 1]:
        raise ValueError(f"Several models would be called {clashes[0]}. Rename one.")
    source = _REFERENCE.sub(lambda found: names.get(found[0], found[0]), json.dumps(generated))
    document: dict[str, Any] = json.loads(source)
    schemas = {names[name]: schema for name, schema in document["components"]["schemas"].items()}
    schemas["Problem"] = Problem.model_json_schema(mode="serialization")
    for name, schema in schemas.items():
        schema["title"] = name
        # A field's title only repeats its name, and some generators make a type of each.
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
            # Pydantic copies in a model whose validation is skipped, as a batch's items are.
            if copied := names.get(field.get("items", {}).get("title")):
                field["items"] = {"$ref": f"#/components/schemas/{copied}"}
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


def plain_name(name: str) -> str:
    """Pydantic spells out generics, modules and directions to tell its models apart."""
    if found := re.fullmatch(r"(.+)-(Input|Output)", name):
        return plain_name(found[1]) + ("Input" if found[2] == "Input" else "")
    if found := re.fullmatch(r".*?Page_(.+)_", name):
        return ("Name" if found[1] == "str" else plain_name(found[1])) + "Page"
    *modules, model = name.split("__")
    owner = modules[-1].title().replace("_", "") if modules else ""
    return (model if model.startswith(owner) else owner + model).removesuffix("View")
