"""`--schema`: finds the type, and turns its instances back into JSON's own types."""

from __future__ import annotations

import sys
from pkgutil import resolve_name
from typing import Any

from pydantic import TypeAdapter

from partialjson.cli.failure import USAGE, Failure
from partialjson.cli.output import refuse_non_finite


class Schema:
    def __init__(self, name: str) -> None:
        sys.path.insert(0, "")  # as under `python -m`
        try:
            self.type = resolve_name(name)
            self._adapter: TypeAdapter[Any] = TypeAdapter(self.type)
        except Exception as error:
            raise Failure(f"cannot use the schema {name}: {error}", USAGE) from None

    def dump(self, value: object) -> Any:
        # In JSON mode, pydantic would put null for NaN and say nothing.
        refuse_non_finite(self._adapter.dump_python(value, by_alias=True))
        return self._adapter.dump_python(value, by_alias=True, mode="json")
