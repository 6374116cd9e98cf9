"""A reply's text and finish reason, unparsed."""

from __future__ import annotations

from typing import Any, final

from partialjson.views.view import View


@final
class WholeText(View):
    """For a reply that has all arrived, which `loads` reads faster than a stream's view can."""

    def __init__(self) -> None:
        super().__init__()
        self.finish_reason: str | None = None
        self._chunks: list[Any] = []

    def feed(self, chunk: object) -> None:
        self._chunks.append(chunk)

    def close(self, finish_reason: str | None) -> None:
        if finish_reason == "refusal":
            raise self.refusal(self.result())
        self.finish_reason = finish_reason

    def result(self) -> Any:
        return "".join(self._chunks)
