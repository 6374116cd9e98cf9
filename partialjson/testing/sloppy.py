"""Prints a value the ways that models do."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Style:
    indent: int | None = None
    ascii_only: bool = False
    python: bool = False
    bare_keys: bool = False
    trailing_commas: bool = False
    commas: bool = True
    comment: str = ""

    def write(self, value: Any, depth: int = 0) -> str:
        if isinstance(value, dict):
            members = [f"{self._key(k)}: {self.write(v, depth + 1)}" for k, v in value.items()]
            return "{" + self._join(members, depth, self.commas) + "}"
        if isinstance(value, list):
            # Without commas, `[1 -2]` could be a sum.
            return "[" + self._join([self.write(v, depth + 1) for v in value], depth, True) + "]"
        return repr(value) if self.python else json.dumps(value, ensure_ascii=self.ascii_only)

    def _key(self, key: str) -> str:
        return key if self.bare_keys and key.isascii() and key.isidentifier() else self.write(key)

    def _join(self, members: list[str], depth: int, commas: bool) -> str:
        if not members:
            return ""
        inner = outer = ""
        if self.indent is not None:
            outer = "\n" + " " * self.indent * depth
            inner = outer + " " * self.indent
        separator = ("," if commas or not inner else "") + self.comment + (inner or " ")
        return inner + separator.join(members) + ("," if self.trailing_commas else "") + outer
