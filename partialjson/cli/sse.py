"""A provider's raw event stream, as `curl -N` prints it."""

from __future__ import annotations

import codecs
import json
from collections.abc import Generator, Iterator
from typing import Any

from sseclient import SSEClient

from partialjson.cli.failure import Failure

_EXCERPT = 300


def provider_items(chunks: Iterator[bytes]) -> Iterator[Any]:
    opening = ""

    def checked() -> Generator[bytes, None, None]:
        """The client would put U+FFFD for a bad byte, and say nothing."""
        nonlocal opening
        try:
            for text in codecs.iterdecode(chunks, "utf-8"):
                opening += text[: _EXCERPT - len(opening)]
                yield text.encode()
        except UnicodeDecodeError:
            raise Failure("the event stream is not UTF-8; is it in another encoding?") from None

    count = 0
    for count, event in enumerate(SSEClient(checked()).events(), 1):
        if event.data.strip() not in ("", "[DONE]"):
            yield _item(event.data, count)
    if not count:  # most often an HTTP error's body
        raise Failure(f"the input holds no server-sent events: {' '.join(opening.split())!r}")


def _item(data: str, number: int) -> dict[str, Any]:
    try:
        item = json.loads(data)
    except (ValueError, RecursionError):
        item = None
    if not isinstance(item, dict):
        raise Failure(f"event {number} is cut off, or is not a JSON object: {data[:_EXCERPT]!r}")
    return item
