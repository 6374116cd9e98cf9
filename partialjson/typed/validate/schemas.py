"""The `Schema` for a user's `schema=`, made once. Not compiled: it is one look-up."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from partialjson.typed.schema.schema import Schema
from partialjson.typed.validate.with_pydantic import PydanticSchema

_MODEL_CLASS = type(BaseModel)


def schema_of(given: Any) -> Schema:
    if type(given) is _MODEL_CLASS:
        return _of_type(given, "")
    if isinstance(given, dict):
        try:
            return _of_json(json.dumps(given))
        except TypeError as error:
            raise TypeError(f"schema must be a type, or a dict that is JSON: {error}") from None
    try:
        hash(given)
    except TypeError:
        return PydanticSchema(given)
    # `A | B` equals `B | A`, but pydantic prefers the first.
    return _of_type(given, repr(given))


@lru_cache(maxsize=256)
def _of_type(annotation: Any, spelling: str) -> Schema:
    return PydanticSchema(annotation)


@lru_cache(maxsize=256)
def _of_json(text: str) -> Schema:
    try:
        from partialjson.typed.validate.with_jsonschema import JsonSchema
    except ImportError as error:
        raise ImportError(
            "a JSON Schema as schema= needs partialjson's jsonschema extra: pip install jsonschema"
        ) from error
    return JsonSchema(json.loads(text))
