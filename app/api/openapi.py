"""The parts of the OpenAPI document that routes do not declare."""

from typing import Any

from fastapi import FastAPI

from app.api.problems import Problem


def complete_openapi(app: FastAPI) -> None:
    """The guard checks keys and words errors outside FastAPI's sight, so describe them here."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        components = document["components"]
        components["schemas"]["Problem"] = Problem.model_json_schema(mode="serialization")
        components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for operation in operations.values():
                operation["security"] = [{"key": []}] if path.startswith("/v1/") else []
        return document

    app.openapi = openapi  # type: ignore[method-assign]
