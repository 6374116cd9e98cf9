"""A schema that is a Python type. Not compiled: it only calls pydantic."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, PlainValidator, TypeAdapter
from pydantic_core import PydanticSerializationError, SchemaValidator, ValidationError, to_json

from partialjson.core.values import MISSING
from partialjson.typed.partial.converter import Converter
from partialjson.typed.schema import core_schemas as cs
from partialjson.typed.schema.from_pydantic import root_node
from partialjson.typed.schema.node import Node
from partialjson.typed.schema.schema import Schema


class PydanticSchema(Schema):
    has_partials = True

    def __init__(self, annotation: Any) -> None:
        super().__init__()
        adapter = _adapter(annotation)
        adapter.rebuild()  # raises if the schema names a type that is not defined
        self._validator: Any = adapter.validator
        self._core = dict(adapter.core_schema)
        parts = list(cs.walk(self._core))
        self._converter = Converter(self._core, None, cs.definitions_in(self._core))
        self.title = self._validator.title
        self.runs_user_code = any(map(cs.runs_user_code, parts))
        self.has_decimals = any(part["type"] == "decimal" for part in parts)
        self.keeps_values = not any(map(cs.may_overrule_partial, parts))
        self.moves_items = any(map(cs.may_move_items, parts))
        self._extra: Any = "forbid" if any(map(cs.may_hide_data, parts)) else None
        self._is_quick_to_tell = not (self._extra and any(map(cs.has_fallback, parts)))
        # A failed try must not run the user's validators, nor a good one give another value.
        self._checks_first = self.runs_user_code or (
            self._extra and any(map(cs.feels_extra_setting, parts))
        )

    def validate(self, value: object, context: object, is_json: bool) -> Any:
        return validate_as_json(self._validator, value, context, is_json)

    def validate_if_exact(self, text: str | bytes, context: object) -> Any:
        if not self._is_quick_to_tell:
            return MISSING
        try:
            if not self._checks_first:
                return self._validator.validate_json(text, extra=self._extra)
            self._converter.checker.validate_json(text, extra=self._extra)
        except ValidationError:
            return MISSING
        return self._validator.validate_json(text, context=context)

    def _make_root(self) -> Node:
        return root_node(self._core)


def validate_as_json(
    validator: SchemaValidator, value: object, context: object, is_json: bool
) -> Any:
    """Strict mode and unions treat JSON and Python data differently, so JSON goes in as text."""
    if is_json:
        try:
            text = to_json(value)
        except PydanticSerializationError:  # another parser has let an unpaired surrogate through
            pass
        else:
            return validator.validate_json(text, context=context)
    return validator.validate_python(value, context=context)


def _adapter(annotation: Any) -> TypeAdapter[Any]:
    if isinstance(annotation, TypeAdapter):
        return annotation
    if isinstance(annotation, (list, str, BaseModel)):
        raise TypeError(
            "schema must be a type, such as a pydantic model or list[int], or a JSON Schema as a "
            f"dict, not an instance of {type(annotation).__name__}"
        )
    if hasattr(annotation, "parse_obj") and not hasattr(annotation, "model_validate"):
        annotation = Annotated[Any, PlainValidator(annotation.parse_obj)]  # from pydantic.v1
    return TypeAdapter(annotation)
