"""A stack that keeps its room: a short list asks the allocator to shrink it on every `pop`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Stack:
    def __init__(self) -> None:
        self.size: i64 = 0
        self._slots: Final[list[Any]] = []

    def push(self, value: object) -> None:
        if self.size < len(self._slots):
            self._slots[self.size] = value
        else:
            self._slots.append(value)
        self.size += 1

    def pop(self) -> Any:
        self.size -= 1
        return self._slots[self.size]

    def top(self) -> Any:
        return self._slots[self.size - 1]
