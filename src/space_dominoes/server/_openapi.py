"""The OpenAPI description of the service's routes, from their list."""

import re
from typing import Any

import msgspec

from space_dominoes.service.routes import ROUTES, Route

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/{name}"


class Error(msgspec.Struct):
    code: str
    params: dict[str, Any]
    message: str


def describe_service(description: Json) -> None:
    """Add to what FastAPI says of the server's own routes."""
    kinds = [Error, *{route.takes: None for route in ROUTES if route.takes not in (None, bytes)}]
    _, schemas = msgspec.json.schema_components(kinds, ref_template=_SCHEMAS)
    components = description.setdefault("components", {})
    components.setdefault("schemas", {}).update(schemas)
    components["securitySchemes"] = {"SeatToken": {"type": "http", "scheme": "bearer"}}
    for route in ROUTES:
        description["paths"].setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    for operations in description["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)  # FastAPI's own shape is never sent
            for statuses in ("4XX", "5XX"):
                operation["responses"][statuses] = {"description": "A refusal", "content": _json(Error)}


def _operation(route: Route, schemas: Json) -> Json:
    in_path = re.findall(r"\{(\w+)\}", route.path)
    given = schemas.get(route.takes.__name__, {}) if route.takes else {}
    fields = {name: {"type": "string"} for name in in_path}
    fields |= given.get("properties", {}) if route.method == "GET" else {}
    answer: Json = {route.media_type: {}}
    operation: Json = {
        "operationId": "_".join([route.method.lower(), *re.findall(r"[a-z]+", route.path)[1:]]),
        "parameters": [
            {
                "name": name,
                "in": "path" if name in in_path else "query",
                "required": name in in_path,
                "schema": schema,
            }
            for name, schema in fields.items()
        ],
        "responses": {str(route.status): {"description": "Done", "content": answer}},
    }
    if route.path.endswith("/review"):
        operation["responses"]["202"] = {"description": "Not yet", "content": answer}
    if route.token != "none":
        operation["security"] = [{"SeatToken": []}, *([{}] if route.token == "optional" else [])]
    if route.method == "POST" and route.takes:
        content = {"application/octet-stream": {}} if route.takes is bytes else _json(route.takes)
        operation["requestBody"] = {"required": bool(given.get("required")), "content": content}
    return operation


def _json(kind: type) -> Json:
    return {"application/json": {"schema": {"$ref": _SCHEMAS.format(name=kind.__name__)}}}
