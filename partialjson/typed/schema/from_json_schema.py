"""Turns a JSON Schema into nodes. Not compiled: it runs once for each schema.

Nodes only guide alignment, so a keyword that they cannot express leaves its value alone.
"""

from __future__ import annotations

from typing import Any

from referencing.jsonschema import DRAFT202012

from partialjson.core.values import MISSING
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import ANYTHING, LEFT_OUT, Field, Node

_SCALARS = {
    "string": kinds.TEXT,
    "integer": kinds.INTEGER,
    "number": kinds.FLOAT,
    "null": kinds.NULL,
}
_AS_IS = {"string": str, "integer": int, "number": float}
_ONLY_FOR_TEXT = ("pattern", "format")
_ADD_KEYS = ("patternProperties", "if", "dependentSchemas", "dependencies", "$dynamicRef")
_IMPLIED_TYPES = {"properties": "object", "items": "array", "prefixItems": "array"}


def root_node(validator: Any, resolver: Any) -> Node:
    maker = _NodeMaker(validator)
    root = maker.node(validator.schema, resolver)
    for node in maker.made:
        node.link()
    return root


class _Checker:
    def __init__(self, validator: Any, schema: Any, resolver: Any) -> None:
        self._parts = validator, schema, resolver

    def fits(self, value: object) -> bool:
        validator, schema, resolver = self._parts
        return next(validator.descend(value, schema, resolver=resolver), None) is None


class _NodeMaker:
    def __init__(self, validator: Any) -> None:
        self._validator = validator
        self.made: list[Node] = []
        self._known: dict[int, tuple[Node, Any]] = {}  # holding the schema keeps its id in use

    def node(self, schema: Any, resolver: Any) -> Node:
        if not isinstance(schema, dict):
            return ANYTHING
        if id(schema) not in self._known:
            node = Node()
            self.made.append(node)
            self._known[id(schema)] = node, schema
            resolver = resolver.in_subresource(DRAFT202012.create_resource(schema))
            node.checker = _Checker(self._validator, schema, resolver)
            self._fill(node, schema, resolver)
        return self._known[id(schema)][0]

    def _fill(self, node: Node, schema: dict[str, Any], resolver: Any) -> None:
        if "$ref" in schema and not schema.keys() & {"properties", "allOf", "anyOf", "oneOf"}:
            found = resolver.lookup(schema["$ref"])
            node.kind = kinds.WRAPPER
            node.inner = self.node(found.contents, found.resolver)
            return
        schema = _merged(schema, resolver)
        choices = schema.get("anyOf", schema.get("oneOf"))
        kind = schema.get("type")
        if "const" in schema or "enum" in schema:
            node.kind = kinds.LABEL
            node.labels = [schema["const"]] if "const" in schema else list(schema["enum"])
        elif choices is not None:
            shared = {key: schema[key] for key in ("type", "properties") if key in schema}
            parts = [{"allOf": [shared, choice]} if shared else choice for choice in choices]
            self._fill_union(node, parts, resolver)
        elif isinstance(kind, list):
            self._fill_union(node, [{**schema, "type": one} for one in kind], resolver)
        elif kind is not None:
            self._fill_type(node, kind, schema, resolver)
        else:
            implied = [_IMPLIED_TYPES[key] for key in schema if key in _IMPLIED_TYPES]
            self._fill_type(node, implied[0] if implied else "", schema, resolver)

    def _fill_union(self, node: Node, choices: list[Any], resolver: Any) -> None:
        node.kind = kinds.UNION
        node.choices = [self.node(choice, resolver) for choice in choices]

    def _fill_type(self, node: Node, kind: str, schema: dict[str, Any], resolver: Any) -> None:
        if kind == "object":
            self._fill_object(node, schema, resolver)
        elif kind == "array":
            items, leading = schema.get("items", True), schema.get("prefixItems", [])
            if isinstance(items, list):  # before 2020
                items, leading = schema.get("additionalItems", True), items
            node.kind = kinds.ARRAY
            node.leading = [self.node(item, resolver) for item in leading]
            node.inner = self.node(items, resolver)
        elif kind == "boolean":
            node.kind, node.labels, node.as_is = kinds.LABEL, [True, False], bool
        elif kind == "string" and any(key in schema for key in _ONLY_FOR_TEXT):
            node.kind = kinds.STRING
        else:
            node.kind, node.as_is = _SCALARS.get(kind, kinds.ANY), _AS_IS.get(kind)

    def _fill_object(self, node: Node, schema: dict[str, Any], resolver: Any) -> None:
        properties = schema.get("properties", {})
        extras = schema.get("additionalProperties", not properties)
        if any(key in schema for key in _ADD_KEYS):
            extras = True
        node.kind = kinds.FIELDS if properties else kinds.MAPPING
        node.inner = LEFT_OUT if extras is False else self.node(extras, resolver)
        required = schema.get("required", []) if properties else []
        for name, part in {**dict.fromkeys(required, True), **properties}.items():
            field = Field(name, self.node(part, resolver), name)
            field.is_required = name in required
            field.default = part.get("default", MISSING) if isinstance(part, dict) else MISSING
            node.fields[name] = [field]


def _merged(schema: Any, resolver: Any) -> dict[str, Any]:
    """One schema with the keywords of all that `allOf` and `$ref` bring in."""
    parts = [schema]
    merged: dict[str, Any] = {}
    for part in parts:  # it grows as we go
        if not isinstance(part, dict):
            continue
        more = [resolver.lookup(part["$ref"]).contents] if "$ref" in part else []
        parts += [one for one in more + part.get("allOf", []) if one not in parts]
        properties = dict(merged.get("properties", {}))
        for name, one in part.get("properties", {}).items():
            properties[name] = {"allOf": [properties[name], one]} if name in properties else one
        required = [*merged.get("required", []), *part.get("required", [])]
        merged = {**part, **merged, "required": required}
        if properties:
            merged["properties"] = properties
    return {key: merged[key] for key in merged if key not in ("$ref", "allOf")}
