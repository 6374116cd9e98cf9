"""A parser's schema. LangChain also takes pydantic v1 models, which have no partial form."""

from __future__ import annotations

import json
from typing import Any

import pydantic.v1
from pydantic_core import to_json, to_jsonable_python


class Schema:
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.is_v1 = isinstance(kind, type) and issubclass(kind, pydantic.v1.BaseModel)

    def options(self, options: dict[str, Any]) -> dict[str, Any]:
        return options if self.is_v1 else {**options, "schema": self.kind}

    def finish(self, result: Any) -> Any:
        """The validated value, from the result of a view that was made with `options`."""
        return self.kind.parse_obj(result) if self.is_v1 else result


def to_json_data(value: Any) -> Any:
    return to_jsonable_python(value, by_alias=True, fallback=_v1_data)


def _v1_data(value: Any) -> Any:
    if isinstance(value, pydantic.v1.BaseModel):
        return json.loads(value.json(by_alias=True))
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


def to_json_text(value: Any) -> str:
    """For an error's `llm_output`, where the reply's own text is not at hand."""
    return to_json(value, by_alias=True, serialize_unknown=True).decode()
