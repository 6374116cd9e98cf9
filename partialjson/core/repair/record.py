"""The entries of `parser.repairs`."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.record import Record
from partialjson.core.values import Path


@final
class Repair(Record):
    """One thing that was mended or left out: what, where in the text, and where in the document."""

    __match_args__: Final = ("kind", "pos", "path")

    def __init__(self, kind: str, pos: int, path: Path) -> None:
        self.kind = kind
        self.pos = pos
        self.path = path

    def _fields(self) -> dict[str, Any]:
        return {"kind": self.kind, "pos": self.pos, "path": self.path}
