"""A tool call as users get it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.growing_text import GrowingText
from partialjson.core.record import Record

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class ToolCall(Record):
    """A call so far. Run it only if it is `done`.

    `args` is the arguments so far, `raw` their text, and `delta` the new text of the string that
    `tool_calls(text=)` names. A broken call has an `error`. `index` counts the calls of a stream
    from 0, so it tells them apart where `id` does not. Calls compare by `id`, `name`, `namespace`,
    `args` and `done`.
    """

    __match_args__: Final = ("id", "name", "args", "done")

    def __init__(
        self,
        id: str | None,
        name: str,
        args: Any,
        done: bool,
        index: int = 0,
        namespace: str | None = None,
        delta: str = "",
        raw: str = "",
        error: ValueError | str | None = None,
    ) -> None:
        self.id = id
        self.name = name
        self.args = args
        self.done = done
        self.index = index
        self.namespace = namespace
        self.delta = delta
        # A checkpoint keeps only the text of an exception.
        self.error: ValueError | None = ValueError(error) if isinstance(error, str) else error
        self._raw = raw
        self._shared: GrowingText | None = None
        self._size: i64 = 0

    @property
    def raw(self) -> str:
        """The text of the arguments so far."""
        return self._raw if self._shared is None else self._shared.read()[: self._size]

    def _share_raw(self, text: GrowingText, size: i64) -> None:
        """A copy of the text in each call so far would take quadratic time."""
        self._shared = text
        self._size = size

    def __repr__(self) -> str:
        extras = {"namespace": self.namespace, "delta": self.delta, "error": self.error}
        more = "".join([f", {name}={value!r}" for name, value in extras.items() if value])
        main = f"id={self.id!r}, name={self.name!r}, args={self.args!r}, done={self.done}"
        return f"ToolCall({main}{more})"

    def _fields(self) -> dict[str, Any]:
        named = {"id": self.id, "name": self.name, "args": self.args, "done": self.done}
        return {**named, "namespace": self.namespace}

    def _asdict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "args": self.args,
            "done": self.done,
            "index": self.index,
            "namespace": self.namespace,
            "delta": self.delta,
            "raw": self.raw,
            "error": self.error,
        }
