"""Writes the pages' `types.d.ts` files from Python's types. Run it with `npm run types`."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema, TypedDictSchema

from knockabout.app.views import GmPage, OnTable, PlayersPage
from knockabout.table.choices import Choices
from knockabout.table.forms import FormView
from knockabout.table.map_view import MapView, Position
from knockabout.table.preview import PreviewView

JS = Path(__file__).resolve().parent.parent / "src/knockabout/web/js"
BANNER = "// Written by `npm run types` from Python's types. Change those, and not this file."


class AnyMessage(BaseModel, extra="allow"):
    type: str


# By folder and name. A type that one of these holds comes too, less any "View" that ends its name.
TYPES: dict[str, dict[str, Any]] = {
    ".": {
        "GmView": GmPage,
        "PlayerView": PlayersPage,
        "MapView": MapView,
        "Position": Position,
        "OnTable": OnTable,
        "Form": FormView,
        "Choices": Choices,
        "Preview": PreviewView,
        "Message": AnyMessage,
    },
}


class Draft7(GenerateJsonSchema):
    """The dialect that json2ts reads, with no title on a field, which it would make a type of."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        result = super().tuple_schema(schema)
        if "prefixItems" in result:
            result["items"] = result.pop("prefixItems")
        return result

    def typed_dict_schema(self, schema: TypedDictSchema) -> JsonSchemaValue:
        return super().typed_dict_schema(schema) | {"additionalProperties": False}


def schema_of(types: dict[str, Any]) -> JsonSchemaValue:
    roots, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(one)) for name, one in types.items()],
        schema_generator=Draft7,
    )
    definitions = shared.get("$defs", {})
    for definition in definitions.values():
        definition["title"] = definition["title"].removesuffix("View")
    for (name, _), root in roots.items():
        named = definitions[root["$ref"].rpartition("/")[2]] if "$ref" in root else root
        named["title"] = name
    return {"title": "AnyType", "anyOf": list(roots.values()), "$defs": definitions}


def main() -> int:
    with TemporaryDirectory() as schemas:
        for folder, types in TYPES.items():
            path = Path(schemas, folder, "types.json")
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(schema_of(types)), "utf-8")
        options = ["--bannerComment", BANNER, "--maxItems=-1"]
        return subprocess.call(["json2ts", "--input", schemas, "--output", str(JS), *options])


if __name__ == "__main__":
    sys.exit(main())
