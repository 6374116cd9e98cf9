"""Builds a document again, so that a listener hears of one that was read without it."""

from __future__ import annotations

from typing import Any

from partialjson.core import chars as ch
from partialjson.core.builder import Builder
from partialjson.core.values import MISSING, is_container, members


def replay(source: Builder, builder: Builder) -> None:
    """Take the empty `builder` through the steps that led to `source`'s state."""
    for level, frame in enumerate(source.frames):
        open_child = source.frames[level + 1].container() if level < source.depth else MISSING
        if level:
            builder.open(frame.closer)
        open_key = frame.slot() if level == source.depth and source.in_string else None
        for key, child in members(frame.container()):
            if child is not open_child and key != open_key:
                add_value(builder, key, child)
        builder.top.key = frame.key
    if source.in_string:
        builder.open_string()
        builder.add_text(source.text.read())


def add_value(builder: Builder, key: str | int, value: object) -> None:
    """Add a whole value to the open container, step by step."""
    waiting: list[tuple[Any, Any]] = [(key, value)]
    while waiting:
        name, child = waiting.pop()
        if child is MISSING:
            builder.close()
            continue
        if builder.top.is_object:
            builder.top.key = name
        if is_container(child):
            builder.open(ch.CLOSE_BRACE if isinstance(child, dict) else ch.CLOSE_BRACKET)
            waiting.append((None, MISSING))
            waiting.extend(members(child)[::-1])
        elif type(child) is str:  # a `LeadingZero` is a number
            builder.open_string()
            builder.add_text(child)
            builder.close_string()
        else:
            builder.add_scalar(child)
