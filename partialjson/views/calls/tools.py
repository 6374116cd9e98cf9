"""The tools that a user offers, and the schema of each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Final, final

from partialjson.core.errors import ParseError
from partialjson.views.calls.call import Call


@final
class Tools:
    def __init__(self, tools: object) -> None:
        self.schemas: Final[dict[str, Any]] = {}
        if isinstance(tools, Mapping):
            self.schemas.update(tools)
            return
        for model in tools if isinstance(tools, Iterable) else [None]:
            if not isinstance(model, type):
                raise TypeError(f"tools must map names to schemas, or list models, not {tools!r}")
            if self.schemas.setdefault(model.__name__, model) is not model:
                raise ValueError(f"two tools are named {model.__name__!r}; pass them in a dict")

    def schema(self, call: Call) -> Any:
        """A tool may be listed as `namespace.name`, which comes before its bare name."""
        for name in [f"{call.namespace}.{call.name}", call.name]:
            if name in self.schemas:
                return self.schemas[name]
        raise ParseError(
            f"There is no such tool; the tools are {', '.join(self.schemas) or 'none'}"
        )
