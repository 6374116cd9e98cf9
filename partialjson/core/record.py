"""The base of the small values that users get: events, repairs and tool calls."""

from __future__ import annotations

from typing import Any


class Record:
    """Compares, prints and pickles by its fields. A dataclass is slower to build and to import."""

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Record)
            and type(other) is type(self)
            and self._fields() == other._fields()
        )

    def __hash__(self) -> int:
        return hash(tuple(self._fields().values()))

    def __repr__(self) -> str:
        fields = ", ".join([f"{name}={value!r}" for name, value in self._fields().items()])
        return f"{type(self).__name__}({fields})"

    def _asdict(self) -> dict[str, Any]:
        """The constructor's arguments, under the name by which serializers know a named tuple's."""
        return self._fields()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._asdict().values())
