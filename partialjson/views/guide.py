"""What a view needs of a schema. `typed/` supplies it, so that views need not load pydantic."""

from __future__ import annotations

from typing import Any

from partialjson.core.builder import Builder
from partialjson.core.ending import Ending
from partialjson.core.repairs import Repair
from partialjson.core.values import Path, value_at


class Guide:
    """Stands between a view and its reader. `feed`, `close` and `restart` are as the reader's."""

    def feed(self, chunk: object) -> bool:
        raise NotImplementedError

    def close(self, ending: Ending) -> bool:
        raise NotImplementedError

    def restart(self) -> bool:
        raise NotImplementedError

    def raise_if_invalid(self) -> None:
        """After `close`."""
        raise NotImplementedError

    def shown(self) -> Builder:
        """The aligned document."""
        raise NotImplementedError

    def value(self) -> Any:
        """A new snapshot, or `MISSING`; once the document is known to be valid, its `result`."""
        raise NotImplementedError

    def result(self) -> Any:
        raise NotImplementedError

    def repairs(self) -> list[Repair]:
        """The alignments."""
        raise NotImplementedError

    def take_new_repairs(self) -> list[Repair]:
        raise NotImplementedError

    def locate(self, path: object) -> Path:
        """Where a path of field names or aliases leads. `ValueError` if it can lead nowhere."""
        raise NotImplementedError


def value_so_far(builder: Builder, path: Path) -> object:
    """What is at `path`, or `MISSING`, with no copy made. An open container may lack its string."""
    if builder.in_string and len(path) == builder.depth and builder.path(True) == path:
        return builder.text.read()
    return value_at(builder.frames[0].items, (0, *path))
