"""What parsers and steps hand on, marked so that LangChain and our later steps treat it rightly.

LangChain adds up the outputs of every run with `+`. A snapshot is the whole value so far, so the
sum of two from one run is the later one.
"""

from __future__ import annotations

from typing import Any, Final

from partialjson.core.values import Path
from partialjson.typed.partial.models import Partial


class Unsettled:
    """Stands for the open path when any part may yet change, as validation can change it.

    It has a `schema` if the snapshots are the partials of one document, one for each change.
    """

    def __init__(self, schema: Any = None) -> None:
        self.schema = schema


UNSETTLED: Final = Unsettled()
OpenPath = Path | Unsettled | None


class Snapshot:
    """The root of a snapshot. It copies and pickles as its plain type."""

    plain_type: type[Any]
    run: object
    document: object  # changes when the document is withdrawn for another
    open_path: OpenPath  # of the innermost unfinished value; None once all is whole

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Snapshot) and other.run is self.run:
            return other
        return self.plain_type(self) + other

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return self.plain_type, (self.plain_type(self),)


class DictSnapshot(Snapshot, dict[str, Any]):
    plain_type = dict


class ListSnapshot(Snapshot, list[Any]):
    plain_type = list

    def __iadd__(self, other: Any) -> Any:
        if isinstance(other, Snapshot) and other.run is self.run:
            return other
        self.extend(other)
        return self


class TextSnapshot(Snapshot, str):
    plain_type = str


_SNAPSHOT_TYPES: Final[dict[type, Any]] = {
    dict: DictSnapshot,
    list: ListSnapshot,
    str: TextSnapshot,
}


def as_snapshot(value: Any, run: object, open_path: OpenPath, document: object = None) -> Any:
    """`value`, marked as a snapshot if its type can carry the mark."""
    snapshot_type = _SNAPSHOT_TYPES.get(type(value))
    if snapshot_type is None:
        if isinstance(value, Partial):
            object.__setattr__(value, "__mark__", open_path)
        return value
    snapshot = snapshot_type(value)
    snapshot.run = run
    snapshot.document = document
    snapshot.open_path = open_path
    return snapshot


def schema_behind(value: Any) -> Any:
    """The `Unsettled.schema` of a snapshot or a partial, or None."""
    mark = value.open_path if isinstance(value, Snapshot) else getattr(value, "__mark__", None)
    return mark.schema if isinstance(mark, Unsettled) else None


def unmarked(value: Any) -> Any:
    return value.plain_type(value) if isinstance(value, Snapshot) else value


class _MarkedList(list[Any]):
    __slots__ = ()

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (list(self),)


class Patch(_MarkedList):
    """The operations of one change."""

    __slots__ = ()

    def __add__(self, other: Any) -> Any:
        """The steps of a growing string become one, or a chain's sum would hold every one."""
        if not isinstance(other, Patch):
            return list(self) + other
        total = Patch(self)
        for step in other:
            last = total[-1] if total else None
            if last is None or last["path"] != step["path"] or step["op"] == "add":
                total.append(step)
            elif step["op"] == "append":
                total[-1] = {**last, "value": last["value"] + step["value"]}
            else:
                total[-1] = step if last["op"] == "append" else {**last, "value": step["value"]}
        return total


class Outputs(_MarkedList):
    """What a step's `invoke` gives. Our next step reads it item by item, as it would the stream."""

    __slots__ = ()


def root_patch(value: Any) -> Patch:
    return Patch([{"op": "replace", "path": "", "value": value}])
