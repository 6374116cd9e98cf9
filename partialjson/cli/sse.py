"""A provider's raw event stream, as `curl -N` prints it."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Generator, Iterator
from typing import Any

from sseclient import SSEClient

from partialjson.cli.failure import Failure
from partialjson.providers.fields import provider_error
from partialjson.providers.intake import KEEP_ALIVE

_EXCERPT = 300
# The client would skip these lines unread: an error's bare JSON, and an event that is indented.
_STRAY = re.compile(r"[\r\n](?:[ \t]*\{|[ \t\ufeff]+data:)")


def provider_items(chunks: Iterator[bytes]) -> Iterator[Any]:
    opening = stray = ""

    def checked() -> Generator[bytes, None, None]:
        """The client would put U+FFFD for a bad byte, and say nothing."""
        nonlocal opening, stray
        before = ""
        try:
            for text in codecs.iterdecode(chunks, "utf-8-sig"):
                opening += text[: _EXCERPT - len(opening)]
                if stray:
                    stray += text
                elif found := _STRAY.search(before + text):
                    stray = (before + text)[found.start() :]
                    yield text[: max(found.start() - len(before), 0)].encode()
                else:
                    before = (before + text)[-_EXCERPT:]
                    yield text.encode()
                if len(stray) > _EXCERPT:
                    return
        except UnicodeDecodeError:
            raise Failure("the event stream is not UTF-8; is it in another encoding?") from None

    count = 0
    for count, event in enumerate(SSEClient(checked()).events(), 1):
        if event.event == "error":
            fields = {"message": event.data[:_EXCERPT], **(_object(event.data) or {})}
            raise provider_error(fields.get("error") or fields)
        if event.event not in KEEP_ALIVE and event.data.strip() not in ("", "[DONE]"):
            yield _item(event.event, event.data, count)
    if not count:  # most often an HTTP error's body
        raise Failure(f"the input holds no server-sent events: {_excerpt(opening)}")
    if stray:
        raise Failure(f"what follows event {count} is not a server-sent event: {_excerpt(stray)}")


def _excerpt(text: str) -> str:
    return repr(" ".join(text[:_EXCERPT].split()))


def _item(name: str, data: str, number: int) -> dict[str, Any]:
    item = _object(data)
    if item is None:
        raise Failure(f"event {number} is cut off, or is not a JSON object: {data[:_EXCERPT]!r}")
    # A server may give an event's type only as its name. A chunk has no type, whatever its name.
    is_chunk = name == "message" or "choices" in item or "candidates" in item
    return item if is_chunk else {"type": name, **item}


def _object(data: str) -> dict[str, Any] | None:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
