"""Snapshots and patches of a reply's tool calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, cast

from partialjson import _views
from partialjson.core.freezing import frozen_copy
from partialjson.core.frozen import FrozenList
from partialjson.core.tool_call import ToolCall
from partialjson.core.values import Path
from partialjson.core.wide import WIDE, WideCopies
from partialjson.langchain.parsers.calls import CallFormat, FinalCalls
from partialjson.langchain.runtime.dumping import to_json_data
from partialjson.langchain.runtime.patches import RunPatches
from partialjson.langchain.runtime.snapshots import ParserInput, RunSnapshots
from partialjson.views.calls.call import Status
from partialjson.views.document import DocumentView
from partialjson.views.view import View


class _LiveCalls(FinalCalls):
    """Gives each wanted call its place, but only once all calls before it have theirs."""

    def __init__(self, options: dict[str, Any], form: CallFormat, run: RunSnapshots) -> None:
        super().__init__(options, form, run)
        self._places: list[int | None] = []  # by the call's index; None if it is not wanted
        self._unplaced: dict[int, list[ToolCall]] = {}

    def push(self, item: Any) -> Iterable[Any]:
        if self.chunks or self.form.first_only:
            return super().push(item)
        return list(super().push(item)) or self.empty_list()

    def new_view(self, options: dict[str, Any]) -> View:
        return _views.snapshots(options)

    def empty_list(self) -> list[Any]:
        """The output that shows a list with no calls yet."""
        return []

    def convert(self, outputs: Iterator[ToolCall]) -> Iterable[Any]:
        self.changes(outputs)
        return ()

    def changes(self, outputs: Iterator[ToolCall]) -> list[tuple[int, ToolCall]]:
        """Each change to a call that has a place, with that place."""
        places, placed, form = self._places, self.placed, self.form
        due: list[ToolCall] = []
        for change in outputs:
            if change.error is None:
                is_early = change.index >= len(places)
                (self._unplaced.setdefault(change.index, []) if is_early else due).append(change)
        while self._unplaced:
            call = self.table.calls[len(places)]
            early = self._unplaced.pop(call.index, [])
            if not early and call.status is Status.OPEN:
                break
            is_wanted = bool(early) and form.wants(call) and not (form.first_only and placed)
            places.append(len(placed) if is_wanted else None)
            placed += [call] if is_wanted else []
            due += early
        return [(place, change) for change in due if (place := places[change.index]) is not None]


class CallSnapshots(_LiveCalls):
    """Under a schema each call is a partial model, and the real one once it is done."""

    def __init__(self, options: dict[str, Any], form: CallFormat, run: RunSnapshots) -> None:
        super().__init__(options, form, run)
        twin = partial(_LiveCalls, {**options, "on_repair": None}, form, RunSnapshots())
        schemas = list((form.schemas or {}).values())
        self._source = ParserInput(self.chunks, options, schemas, twin, is_text=False)
        self._items: list[Any] = []
        self._open: dict[int, ToolCall] = {}  # whose items must be made anew for each snapshot
        self._wide = WideCopies(FrozenList)

    def empty_list(self) -> list[Any]:
        return self.run.add([], self._source)

    def convert(self, outputs: Iterator[ToolCall]) -> Iterable[Any]:
        items, count = self._items, len(self._items)
        latest = dict(self.changes(outputs))
        for place, call in latest.items():
            items[place : place + 1] = [self.form.item(call, call.args)]
            if self.form.schemas is None:
                self._open[place] = call
        for place in list(self._open):
            if place not in latest or latest[place].done:
                self._renew(place)
        if min([*latest, *self._open], default=count) < count - 1:
            self._wide = WideCopies(FrozenList)  # only its last item may change
        if len(items) == count and all(call.done for call in latest.values()):
            return ()  # the next snapshot or the final value has that
        root = self.form.root(items)
        if len(items) > WIDE:
            self._wide.reclaim()
            root = self._wide.copy_list(items, len(items) - 1, items[-1])
        return self.run.add(root, self._source, len(items) == 1 and self.placed[0].is_whole())

    def _renew(self, place: int) -> None:
        """No two snapshots share a part that can be changed."""
        row = self.placed[place]
        item = self.form.item(self._open[place], cast(DocumentView, row.view).reader.snapshot())
        if row.is_whole():
            item = frozen_copy(item)
            del self._open[place]
        self._items[place] = item


class CallPatches(_LiveCalls):
    def __init__(self, options: dict[str, Any], form: CallFormat, append: bool) -> None:
        super().__init__(options, form, RunSnapshots())
        self._append = append
        self._patches = RunPatches()
        self._has_root = False
        self._sent: list[tuple[int, str | None]] = []  # each call's index and id

    def new_view(self, options: dict[str, Any]) -> View:
        return _views.patches(options, self._append)

    def empty_list(self) -> list[Any]:
        self._has_root = True
        return [self._patches.root_patch([])]

    def convert(self, outputs: Iterator[ToolCall]) -> Iterable[Any]:
        return self._patch(self.changes(outputs))

    def convert_last(self, outputs: Iterator[ToolCall]) -> Iterable[Any]:
        """A last patch brings in what validation changed, and an id that came late."""
        changes = self.changes(outputs)
        value = self.value()
        patches = self._patch(changes)
        ids = [(call.index, call.id or None) for call in self.placed]
        if self.form.schemas is not None:
            patches.append(self._patches.root_patch(to_json_data(value)))
        elif not (self._has_root and self._sent == ids):
            patches.append(self._patches.root_patch(value))
        return patches

    def _patch(self, changes: list[tuple[int, ToolCall]]) -> list[Any]:
        form = self.form
        patch: list[dict[str, Any]] = []
        for place, call in changes:
            if call.done:
                continue
            operations = call.args
            if place == len(self._sent):
                if not (self._has_root or form.first_only):
                    patch.extend(self.empty_list()[0])
                self._has_root = True
                self._sent.append((call.index, call.id))
                first, *operations = operations
                op = "replace" if form.first_only else "add"
                item = form.item(call, first["value"])
                patch.append({"op": op, "path": _pointer(form.item_path(place)), "value": item})
            inside = _pointer(form.args_path(place))
            patch += [{**operation, "path": inside + operation["path"]} for operation in operations]
        return [self._patches.patch(patch)] if patch else []


def _pointer(path: Path) -> str:
    return "".join(f"/{key}" for key in path)
