"""What each chunk changed, as RFC 6902 operations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.builder import Builder
from partialjson.core.options import Settings
from partialjson.core.values import MISSING, plain_copy, same_value
from partialjson.views.document import DocumentView

if TYPE_CHECKING:
    from mypy_extensions import i64

_NONE: Final = -1


@final
class Patches(DocumentView):
    """A value that is new in this chunk goes out as one operation, whatever is inside it."""

    def __init__(self, settings: Settings, append: bool = False) -> None:
        super().__init__(settings, True)
        self._append = append
        self._builder = self.reader.shown()
        self._pointers: list[str] = []  # of each open value
        self._operations: list[dict[str, Any]] = []
        self._new_level: i64 = _NONE  # the outermost open value that has not gone out yet
        self._string_grew = False
        self._overwritten: object = MISSING  # what the first operation replaces

    def begin(self, builder: Builder) -> None:
        self._builder = builder

    def start(self, key: str | int, kind: str) -> None:
        if self._new_level == _NONE:
            self._new_level = len(self._pointers)
        self._pointers.append(self._pointer_to(key))

    def delta(self, text: str) -> None:
        if self._new_level != _NONE:
            return
        if self._append:
            self._add("append", self._pointers[-1], text)
        else:
            self._string_grew = True

    def end(self, value: object) -> None:
        pointer = self._pointers.pop()
        if self._new_level == len(self._pointers):
            self._new_level = _NONE
            self._add_value(pointer, value)
        elif self._string_grew:
            self._string_grew = False
            self._add("replace", pointer, value)

    def scalar(self, key: str | int, value: object) -> None:
        if self._new_level == _NONE:
            self._add_value(self._pointer_to(key), value)

    def replace(self, old: object) -> None:
        if not self._has_news():
            self._overwritten = old

    def reset(self) -> None:
        if not self._has_news():
            self._overwritten = self._builder.peek()
        elif self._new_level != 0 and not (self._operations and self._operations[0]["path"] == ""):
            self._overwritten = MISSING
        self._pointers.clear()
        self._operations = []
        self._new_level = _NONE
        self._string_grew = False

    def changed(self) -> None:
        if self._new_level != _NONE:
            self._add_value(self._pointers[self._new_level], self._builder.peek(self._new_level))
            self._new_level = _NONE
        elif self._string_grew:
            self._string_grew = False
            self._add("replace", self._pointers[-1], self._builder.text.read())
        operations = self._operations
        if not operations:
            return
        if (
            self._overwritten is MISSING
            or len(operations) > 1
            or not same_value(self._overwritten, operations[0]["value"])
        ):
            self.out.append(operations)
        self._operations = []
        self._overwritten = MISSING

    def _has_news(self) -> bool:
        return bool(self._operations) or self._new_level != _NONE or self._string_grew

    def _pointer_to(self, key: str | int) -> str:
        if not self._pointers:
            return ""
        step = key.replace("~", "~0").replace("/", "~1") if isinstance(key, str) else str(key)
        return f"{self._pointers[-1]}/{step}"

    def _add_value(self, pointer: str, value: object) -> None:
        self._add("add" if pointer else "replace", pointer, plain_copy(value))

    def _add(self, op: str, pointer: str, value: object) -> None:
        self._operations.append({"op": op, "path": pointer, "value": value})
