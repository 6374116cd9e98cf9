"""What went into or came out of a run, kept for its end event and its errors."""

from __future__ import annotations

from typing import Any

from langchain_core.messages import BaseMessage, BaseMessageChunk
from langchain_core.outputs import ChatGeneration

from partialjson.langchain._outputs import Patch, Snapshot
from partialjson.typed.partial.models import Partial


class Tape:
    """Keeps only the latest of a run's snapshots, since all of them would take quadratic memory."""

    def __init__(self) -> None:
        self.items: list[Any] = []

    def add(self, item: Any) -> None:
        items = self.items
        if items and _replaces(item, items[-1]):
            items[-1] = item
        else:
            items.append(item)


def _replaces(item: object, earlier: object) -> bool:
    if isinstance(earlier, Partial):
        return isinstance(item, (type(earlier), earlier.__partial_of__))
    return isinstance(earlier, Snapshot) and isinstance(item, Snapshot) and item.run is earlier.run


def is_chunk(item: object) -> bool:
    """Whether `item` is a piece of a model's reply, and not a parsed value."""
    return isinstance(item, BaseMessage) or (
        isinstance(item, (str, bytes)) and not isinstance(item, Snapshot)
    )


def whole(items: list[Any]) -> Any:
    """The reply that chunks make up, the patch that patches make up, or else the last value."""
    if len(items) < 2:
        return items[0] if items else None
    if all(isinstance(item, BaseMessageChunk) for item in items):
        try:
            return items[0] + items[1:]  # in one step: each `+` parses all tool arguments so far
        except TypeError:  # their metadata cannot be merged
            return items[-1]
    if all(is_chunk(item) for item in items):
        return text_of(items)
    if isinstance(items[-1], Patch):
        return [operation for patch in items for operation in patch]
    return items[-1]


def text_of(chunks: list[Any]) -> str:
    if chunks and all(isinstance(chunk, bytes) for chunk in chunks):
        return b"".join(chunks).decode(errors="replace")
    return "".join(
        ChatGeneration(message=chunk).text if isinstance(chunk, BaseMessage) else str(chunk)
        for chunk in chunks
    )
