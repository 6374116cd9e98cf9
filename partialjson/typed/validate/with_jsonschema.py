"""A schema that is a JSON Schema. Not compiled: it only calls jsonschema."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from partialjson.typed.schema.from_json_schema import root_node
from partialjson.typed.schema.node import Node
from partialjson.typed.schema.schema import Schema
from partialjson.typed.validate.errors import invalid, problem, too_deep

_LONGEST_MESSAGE = 300
_ANNOTATIONS = ("title", "description", "default", "examples", "definitions")


class JsonSchema(Schema):
    keeps_values = True

    def __init__(self, schema: dict[str, Any]) -> None:
        super().__init__()
        kind = validator_for(schema, Draft202012Validator)
        try:
            kind.check_schema(schema)
        except SchemaError as error:
            message = f"schema is not a valid JSON Schema at {error.json_path}: {error.message}"
            raise ValueError(message) from None
        # A tool's definition, or an example of the data, is a valid schema that passes anything.
        has_strangers = any(key not in _ANNOTATIONS and key[:1] != "$" for key in schema)
        if has_strangers and not schema.keys() & kind.VALIDATORS.keys():
            raise ValueError("schema checks nothing: it has no 'type' or other keyword at its top")
        registry: Registry[Any] = Registry()  # it has no way to fetch anything
        resource = Resource.from_contents(schema, DRAFT202012)
        self._resolver = registry.resolver_with_root(resource)
        _check_references(resource, self._resolver)
        self._validator = kind(schema, registry=registry)
        try:
            self._validator.is_valid(None)
        except RecursionError:
            raise ValueError("schema refers to itself without end") from None
        self.title = schema.get("title", "the JSON Schema")

    def validate(self, value: object, context: object, is_json: bool) -> Any:
        try:
            found = {
                (kind, message, path): part
                for error in self._validator.iter_errors(value)  # type: ignore[arg-type]
                for kind, message, path, part in _faults(best_match([error]))
            }
        except RecursionError:
            raise too_deep() from None
        if found:
            raise invalid(self.title, [problem(*fault, part) for fault, part in found.items()])
        return value

    def _make_root(self) -> Node:
        return root_node(self._validator, self._resolver)


def _check_references(root: Resource[Any], resolver: Any) -> None:
    waiting, seen = [(root, resolver)], set()
    for resource, resolver in waiting:  # it grows as we go
        schema = resource.contents
        if not isinstance(schema, dict) or id(schema) in seen:
            continue
        seen.add(id(schema))
        waiting += [(part, resolver.in_subresource(part)) for part in resource.subresources()]
        for reference in [schema[key] for key in ("$ref", "$dynamicRef") if key in schema]:
            try:
                found = resolver.lookup(reference)
            except Unresolvable:
                message = f"schema refers to {reference!r}, which is not in it; nothing is fetched"
                raise ValueError(message) from None
            waiting.append((Resource.from_contents(found.contents, DRAFT202012), found.resolver))


def _faults(error: Any) -> Iterator[tuple[str, str, tuple[Any, ...], Any]]:
    path = tuple(error.absolute_path)
    if error.validator == "required":  # as pydantic has it, with the field in the path
        for name in error.validator_value:
            if name not in error.instance:
                yield "missing", "", (*path, name), error.instance
        return
    message = error.message
    if len(message) > _LONGEST_MESSAGE:  # it starts with the whole value
        message = f"{message[: _LONGEST_MESSAGE // 2]} ... {message[-_LONGEST_MESSAGE // 2 :]}"
    yield f"json_schema_{error.validator or 'false'}", message, path, error.instance
