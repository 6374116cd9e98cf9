"""A parser's patches, which LangChain can add up in linear time."""

from __future__ import annotations

from sys import getrefcount
from typing import Any, Final

_LONGEST_JOINED: Final = 4096  # joining copies the text, so a long one goes on in a new operation
_CHARACTERS_AN_OPERATION: Final = 32  # that take about as long to copy


class Patch(list[dict[str, Any]]):
    """The operations of one change. A sum of them is a plain list."""

    __slots__ = ("run",)
    run: RunPatches

    def __add__(self, other: Any) -> Any:
        is_next = isinstance(other, Patch) and other.run is self.run
        return self.run.add_up(self, other) if is_next else list(self) + other

    def __radd__(self, other: Any) -> Any:
        return self.run.add_up(other, self) if self.run.has_summed(other) else NotImplemented

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (list(self),)


class RunPatches:
    """Makes the patches of one run, and their sums.

    `+` must leave its left side as it is, and a copy of that each time would be quadratic. So a
    new sum is built in the list of the last but one, if whoever is adding has let go of that.
    """

    def __init__(self) -> None:
        # By id: each latest sum, the one before it, the patch between them, and their lengths.
        self._sums: dict[int, tuple[list[Any], Any, Patch, tuple[int, int]]] = {}

    def patch(self, operations: list[dict[str, Any]]) -> Patch:
        patch = Patch(operations)
        patch.run = self
        return patch

    def root_patch(self, value: Any) -> Patch:
        return self.patch([{"op": "replace", "path": "", "value": value}])

    def has_summed(self, value: object) -> bool:
        return id(value) in self._sums

    def add_up(self, left: list[Any], patch: Patch) -> list[Any]:
        total = self._copy(left)
        _extend(total, patch)
        # Kept, it stops the string that it ends with from growing in place: copy the cheaper one.
        text = patch[-1].get("value") if patch else None
        text_cost = len(text) // _CHARACTERS_AN_OPERATION if isinstance(text, str) else 0
        spare = left if len(left) > text_cost else None
        self._sums[id(total)] = total, spare, patch, (len(total), len(left))
        return total

    def _copy(self, left: list[Any]) -> list[Any]:
        _, spare, missed, lengths = self._sums.pop(id(left), (left, left, None, None))
        unshared: list[Any] = []
        is_free = type(spare) is list and getrefcount(spare) == getrefcount(unshared)
        if missed is None or not is_free or lengths != (len(left), len(spare)):
            return list(left)
        _extend(spare, missed)
        return spare


def _extend(total: list[Any], patch: Patch) -> None:
    """The steps of a growing string become one, or the sum would hold the string at every size."""
    for step in patch:
        last = total[-1] if total else None
        if last is None or last["path"] != step["path"] or step["op"] == "add":
            total.append(step)
        elif step["op"] != "append":
            total[-1] = step if last["op"] == "append" else {**last, "value": step["value"]}
        elif len(last["value"]) < _LONGEST_JOINED:
            total[-1] = {**last, "value": last["value"] + step["value"]}
        else:
            total.append(step)
