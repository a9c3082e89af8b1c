"""The OpenAPI description of the routes under `/api`, from their list."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from space_dominoes.server._endpoints import Endpoint

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/{name}"


class Error(msgspec.Struct):
    code: str
    params: dict[str, Any]
    message: str


def describe(endpoints: Sequence[Endpoint]) -> Json:
    kinds = [Error, *{each.takes: None for each in endpoints if each.takes not in (None, bytes)}]
    _, schemas = msgspec.json.schema_components(kinds, ref_template=_SCHEMAS)
    paths: dict[str, Json] = {}
    for each in endpoints:
        paths.setdefault(each.path, {})[each.method.lower()] = _operation(each, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Space Dominoes", "version": "1"},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"SeatToken": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Endpoint, schemas: Json) -> Json:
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
        "responses": {str(route.status): {"description": "Done", "content": answer}}
        | {statuses: {"description": "A refusal", "content": _json(Error)} for statuses in ("4XX", "5XX")},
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
