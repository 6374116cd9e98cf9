"""All that is worked out from a user's schema, once. Not compiled: it runs once for each schema."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, PlainValidator, TypeAdapter

from partialjson.typed.schema import core_schemas
from partialjson.typed.schema.from_pydantic import plan
from partialjson.typed.schema.node import Node


class Schema:
    def __init__(self, annotation: Any) -> None:
        adapter = _adapter(annotation)
        adapter.rebuild()  # raises if the schema names a type that is not defined
        self.validator = adapter.validator
        self._core = dict(adapter.core_schema)
        self.runs_user_code = any(map(core_schemas.runs_user_code, core_schemas.walk(self._core)))

    @cached_property
    def root(self) -> Node:
        return plan(self._core)


def schema_of(annotation: Any) -> Schema:
    if type(annotation) is type(BaseModel):
        return _remembered(annotation, "")
    try:
        hash(annotation)
    except TypeError:
        return Schema(annotation)
    # `A | B` equals `B | A`, but pydantic prefers the first.
    return _remembered(annotation, repr(annotation))


@lru_cache(maxsize=256)
def _remembered(annotation: Any, spelling: str) -> Schema:
    return Schema(annotation)


def _adapter(annotation: Any) -> TypeAdapter[Any]:
    if isinstance(annotation, TypeAdapter):
        return annotation
    if isinstance(annotation, (dict, list, str, BaseModel)):
        raise TypeError(
            "schema must be a type, such as a pydantic model or list[int], "
            f"not an instance of {type(annotation).__name__}"
        )
    if hasattr(annotation, "parse_obj") and not hasattr(annotation, "model_validate"):
        annotation = Annotated[Any, PlainValidator(annotation.parse_obj)]  # from pydantic.v1
    return TypeAdapter(annotation)
