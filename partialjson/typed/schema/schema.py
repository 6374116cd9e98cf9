"""What the rest of the package needs of a schema. Not compiled: its subclasses are not."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

from partialjson.core.paths import PathStep
from partialjson.core.values import MISSING
from partialjson.typed.schema.node import Node
from partialjson.typed.schema.paths import steps_under


class Schema:
    title = ""  # of its errors
    runs_user_code = False
    has_decimals = False
    has_partials = False  # otherwise its snapshots are plain
    keeps_values = False  # validation changes no single value that a snapshot shows
    moves_items = False  # validation may reorder, drop or add a list's items

    def __init__(self) -> None:
        self._steps = lru_cache(maxsize=256)(lambda path: steps_under(self.root, path))

    @cached_property
    def root(self) -> Node:
        return self._make_root()

    def steps(self, path: object) -> tuple[PathStep, ...]:
        """See `steps_under`."""
        return self._steps(path) if isinstance(path, (str, tuple)) else steps_under(self.root, path)

    def validate(self, value: object, context: object, is_json: bool) -> Any:
        """The final value, or `ValidationError`. Unless `is_json`, it has numbers that are not."""
        raise NotImplementedError

    def validate_if_exact(self, text: str | bytes, context: object) -> Any:
        """The final value, if it is quick to tell that `text` needs no repair; else `MISSING`."""
        return MISSING

    def _make_root(self) -> Node:
        raise NotImplementedError
