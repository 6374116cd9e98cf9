"""A reply's chunks, put together again."""

from __future__ import annotations

from typing import Any

from langchain_core.messages import BaseMessage, BaseMessageChunk
from langchain_core.outputs import ChatGeneration

from partialjson.langchain.runtime.snapshots import mark_of


def is_chunk(item: object) -> bool:
    """Whether `item` is a piece of a model's reply, and not a parsed value."""
    return isinstance(item, (BaseMessage, str, bytes)) and mark_of(item) is None


def joined(items: list[Any]) -> Any:
    """The reply that chunks make up, or else the last value."""
    if len(items) < 2:
        return items[0] if items else None
    if all(isinstance(item, BaseMessageChunk) for item in items):
        try:
            return items[0] + items[1:]  # in one step: each `+` parses all tool arguments so far
        except TypeError:  # their metadata cannot be merged
            return items[-1]
    return text_of(items) if all(map(is_chunk, items)) else items[-1]


def text_of(chunks: list[Any]) -> str:
    if chunks and all(isinstance(chunk, bytes) for chunk in chunks):
        return b"".join(chunks).decode(errors="replace")
    return "".join(
        ChatGeneration(message=chunk).text if isinstance(chunk, BaseMessage) else str(chunk)
        for chunk in chunks
    )
