"""Snapshots and patches of a reply's tool calls."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from partialjson import _views
from partialjson.core.tool_call import ToolCall
from partialjson.core.values import Path, frozen_copy
from partialjson.langchain._calls import FinalCalls, Layout
from partialjson.langchain._dumping import to_json_data
from partialjson.langchain._outputs import UNSETTLED, OpenPath, Patch, Unsettled, root_patch
from partialjson.langchain._series import Series, open_path
from partialjson.views.snapshots import Snapshots
from partialjson.views.view import View


class _Live(FinalCalls):
    """Gives each wanted call its place, but only once all calls before it have theirs."""

    def __init__(self, options: dict[str, Any], layout: Layout) -> None:
        super().__init__(options, layout)
        self._places: list[int | None] = []  # by the call's index; None if it is not wanted
        self._placed = 0
        self._early: dict[int, list[ToolCall]] = {}

    def push(self, item: Any) -> Iterable[Any]:
        is_first = not self.chunks
        outputs = super().push(item)
        return outputs or (self.start() if is_first and not self.layout.first_only else ())

    def start(self) -> list[Any]:
        """The output that shows an empty list."""
        raise NotImplementedError

    def changes(self) -> list[tuple[int, ToolCall]]:
        """Empty the view's output, and give each change with its call's place."""
        places = self._places
        calls = []
        for call in self.out:
            if call.error:
                continue
            if call.index < len(places):
                calls.append(call)
            else:
                self._early.setdefault(call.index, []).append(call)
        self.out.clear()
        while early := self._early.pop(len(places), None):
            is_wanted = self.layout.wants(early[0]) and not (
                self.layout.first_only and self._placed
            )
            places.append(self._placed if is_wanted else None)
            self._placed += is_wanted
            calls += early
        return [(place, call) for call in calls if (place := places[call.index]) is not None]


class CallSnapshots(_Live):
    def __init__(self, options: dict[str, Any], layout: Layout) -> None:
        super().__init__(options, layout)
        self._series = Series()
        self._items: list[Any] = []
        self._open: dict[int, tuple[ToolCall, Snapshots]] = {}
        self._unclaimed: list[Snapshots] = []

    def new_view(self, options: dict[str, Any]) -> View:
        view = _views.snapshots(options)
        if isinstance(view, Snapshots):
            self._unclaimed.append(view)
        return view

    def start(self) -> list[Any]:
        return self._series.add([], ())

    def take(self) -> list[Any]:
        layout, items = self.layout, self._items
        latest = dict(self.changes())
        is_news = False
        for place, call in latest.items():
            is_news = is_news or place == len(items) or not call.done
            if place == len(items):
                items.append(None)
            if call.done:
                self._open.pop(place, None)
                items[place] = frozen_copy(layout.item(call, call.args))
            else:
                self._open[place] = call, self._view_of(place, call)
                items[place] = layout.item(call, call.args)
        if not is_news:
            return []
        for place, (call, view) in self._open.items():
            if place not in latest:  # no two snapshots share a part that can be changed
                items[place] = layout.item(call, view.reader.snapshot())
        return self._series.add(layout.root(items), self._open_path())

    def take_last(self) -> list[Any]:
        return self._series.end(*self.final())

    def _view_of(self, place: int, call: ToolCall) -> Snapshots:
        if place in self._open:
            return self._open[place][1]
        view = next(view for view in self._unclaimed if view.last is call.args)
        self._unclaimed.remove(view)
        return view

    def _open_path(self) -> OpenPath:
        if not self._open:
            return ()
        place = min(self._open)
        reader = self._open[place][1].reader
        if reader.failure is not None or not reader.shown().has_value():
            return UNSETTLED
        return self.layout.args_path(place) + (open_path(reader.shown()) or ())


class TypedCallSnapshots(_Live):
    """Each call is a partial model, and the real one once it is done."""

    def __init__(self, options: dict[str, Any], layout: Layout) -> None:
        super().__init__(options, layout)
        self._series = Series()
        self._items: dict[int, Any] = {}

    def new_view(self, options: dict[str, Any]) -> View:
        return _views.snapshots(options)

    def start(self) -> list[Any]:
        return self._series.add([], UNSETTLED)

    def take(self) -> list[Any]:
        latest = dict(self.changes())
        self._items.update({place: call.args for place, call in latest.items()})
        if all(call.done for call in latest.values()):
            return []  # the next snapshot or the final value has it
        layout = self.layout
        # With several calls, a change to one says nothing of whether another's string is whole.
        only = (layout.schemas or {})[latest[0].name] if layout.first_only else None
        return self._series.add(layout.root(list(self._items.values())), Unsettled(only))

    def take_last(self) -> list[Any]:
        return self._series.end(*self.final())


class CallPatches(_Live):
    def __init__(self, options: dict[str, Any], layout: Layout, append: bool) -> None:
        super().__init__(options, layout)
        self._append = append
        self._has_root = False
        self._sent: list[str | None] = []  # each call's id

    def new_view(self, options: dict[str, Any]) -> View:
        return _views.patches(options, self._append)

    def start(self) -> list[Any]:
        self._has_root = True
        return [root_patch([])]

    def take(self) -> list[Any]:
        layout = self.layout
        patch = Patch()
        for place, call in self.changes():
            if call.done:
                continue
            operations = call.args
            if place == len(self._sent):
                if not (self._has_root or layout.first_only):
                    patch += self.start()[0]
                self._sent.append(call.id)
                first, *operations = operations
                op = "replace" if layout.first_only else "add"
                item = layout.item(call, first["value"])
                patch.append({"op": op, "path": _pointer(layout.item_path(place)), "value": item})
            inside = _pointer(layout.args_path(place))
            patch += [{**operation, "path": inside + operation["path"]} for operation in operations]
        return [patch] if patch else []

    def take_last(self) -> list[Any]:
        """A last patch brings in what validation changed, and an id that came late."""
        value, _ = self.final()
        patches = self.take()
        ids = [call.id for call in self.calls.result() if self.layout.wants(call)]
        is_sent = (self._sent or self._has_root) and self._sent == self.layout.first(ids)
        if self.layout.schemas is not None:
            patches.append(root_patch(to_json_data(value)))
        elif not is_sent:
            patches.append(root_patch(value))
        return patches


def _pointer(path: Path) -> str:
    return "".join(f"/{key}" for key in path)
