"""Validated values as JSON again. LangChain's parsers also take pydantic v1 models."""

from __future__ import annotations

import json
from typing import Any

import pydantic.v1
from pydantic_core import to_json, to_jsonable_python


def to_json_data(value: Any) -> Any:
    return to_jsonable_python(value, by_alias=True, fallback=_v1_data)


def to_json_text(value: Any) -> str:
    """For an error's `llm_output`, where the reply's own text is not at hand."""
    return to_json(value, by_alias=True, serialize_unknown=True).decode()


def _v1_data(value: Any) -> Any:
    if isinstance(value, pydantic.v1.BaseModel):
        return json.loads(value.json(by_alias=True))
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")
