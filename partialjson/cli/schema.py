"""`--schema`: finds the type or JSON Schema, and turns its values back into JSON's own types."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from pydantic import TypeAdapter

from partialjson import _views
from partialjson.cli.failure import USAGE, Failure
from partialjson.cli.output import refuse_non_finite

_FORMS = "write MODULE:NAME, such as models:City for the class City in models.py, or FILE.json"


class Schema:
    def __init__(self, name: str) -> None:
        try:
            if ".py:" in name or name.endswith(".py"):
                raise ValueError(_FORMS)
            self.type = _read_file(name) if _is_file(name) else _import(name)
            _views.check({"schema": self.type})
            self._adapter: TypeAdapter[Any] | None = None
            if not isinstance(self.type, dict):
                self._adapter = TypeAdapter(self.type)
        except Exception as error:
            raise Failure(f"cannot use the schema {name}: {error}", USAGE) from None

    def dump(self, value: object) -> Any:
        if self._adapter is None:
            return value
        # In JSON mode, pydantic would put null for NaN and say nothing.
        refuse_non_finite(self._adapter.dump_python(value, by_alias=True))
        return self._adapter.dump_python(value, by_alias=True, mode="json")


def _is_file(name: str) -> bool:
    return name.lower().endswith(".json") or "/" in name


def _read_file(name: str) -> dict[str, Any]:
    try:
        schema = json.loads(Path(name).read_bytes())
    except OSError as error:
        raise ValueError(error.strerror) from None
    except ValueError as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    if not isinstance(schema, dict):
        raise TypeError("a JSON Schema is an object")
    return schema


def _import(name: str) -> Any:
    sys.path.insert(0, "")  # as under `python -m`
    found = resolve_name(name)
    if isinstance(found, ModuleType):
        raise TypeError(_FORMS)
    return found
