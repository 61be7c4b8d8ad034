"""The server's requests in OpenAPI, from the types of its use cases."""

from pathlib import Path

from pydantic import TypeAdapter

from knockabout.formats.encounter import EncounterSpec
from knockabout.server.addresses import ADDRESSES

FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def openapi():
    models, paths = {}, {}

    def described(type_):
        schema = TypeAdapter(type_).json_schema(ref_template="#/components/schemas/{model}")
        models.update(schema.pop("$defs", {}))
        return schema

    encounter = described(EncounterSpec)  # which the tools read for themselves

    def content(path, body_type):
        if body_type in (bytes, Path):
            return FILE
        schema = encounter if path == "/cards" else described(body_type)
        if "encounter" in schema.get("properties", ()):
            schema["properties"]["encounter"] = encounter
        return {"application/json": {"schema": schema}}

    for address, use_case in ADDRESSES.items():
        method, path = address.split()
        arguments = described(use_case.arguments)
        parameters = [
            {
                "name": name,
                "in": "path" if f"{{{name}}}" in path else "query",
                "required": name in arguments.get("required", ()),
                "schema": schema,
            }
            for name, schema in arguments["properties"].items()
        ]
        if use_case.revised and not use_case.body_type:
            parameters.append({"name": "revision", "in": "query", "schema": {"type": "integer"}})
        operation = {"parameters": parameters, "responses": {"200": {"description": ""}}}
        if use_case.body_type:
            operation["requestBody"] = {
                "required": True,
                "content": content(path, use_case.body_type),
            }
        paths.setdefault(f"/api{path}", {})[method.lower()] = operation
    info = {"title": "Knockabout", "version": "1"}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": models}}
