"""Each tool call, once for each change to its arguments."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from partialjson.core.ending import UNSTATED, Ending
from partialjson.core.errors import ParseError
from partialjson.core.options import Settings
from partialjson.core.record import Record
from partialjson.core.repairs import Repair
from partialjson.views.calls.arguments import Arguments
from partialjson.views.snapshots import Snapshots
from partialjson.views.view import View


@final
class ToolCall(Record):
    """A call so far. Run it only if it is `done`.

    `index` counts the calls of a stream from 0, so it tells them apart where `id` does not. It
    takes no part in comparisons.
    """

    __match_args__: Final = ("id", "name", "args", "done")

    def __init__(self, id: str | None, name: str, args: Any, done: bool, index: int = 0) -> None:
        self.id = id
        self.name = name
        self.args = args
        self.done = done
        self.index = index

    def _fields(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "args": self.args, "done": self.done}

    def __reduce__(self) -> tuple[Any, ...]:
        return ToolCall, (self.id, self.name, self.args, self.done, self.index)


@final
class _Call:
    def __init__(self, number: int, index: object) -> None:
        self.number = number
        self.index = index
        self.id = ""
        self.name = ""
        self.early: list[str] = []  # fragments that came before the name
        self.arguments: Arguments | None = None
        self.shown_empty = False  # the last thing given for it had `{}` as its arguments
        self.ended = False  # by the provider
        self.failed = False
        self.final: ToolCall | None = None

    def is_whole(self) -> bool:
        return self.final is not None or (self.arguments is not None and self.arguments.is_whole())

    def show(self, args: Any, done: bool) -> ToolCall:
        return ToolCall(self.id or None, self.name, args, done, self.number)


@final
class _Calls:
    """The calls of one message, and which of them a fragment belongs to."""

    def __init__(self) -> None:
        self.all: list[_Call] = []
        self.by_index: dict[object, _Call] = {}
        self.by_id: dict[str, _Call] = {}

    def find(self, index: object, id: str, name: str, fragment: str) -> _Call | None:
        call = self.by_index.get(index)
        if id and (call is None or call.id != id):
            known = self.by_id.get(id)
            if known is not None and (index is None or index == known.index or not name):
                self.by_index[index] = known
                return known
            # Some servers make up an id for every fragment; those have no name.
            if call is None or (call.id and (name or call.is_whole())):
                return None
        if call is not None and name and call.name and (call.arguments is not None or call.ended):
            if name != call.name:
                return None
            if not call.id and call.is_whole() and fragment.strip():
                return None
        return call


@final
class ToolCalls(View):
    """`view_for(name)` makes the view of one call's arguments; by default, snapshots.

    Each output of that view goes out as the `args` of a `ToolCall`, and then its result, with
    `done`. If `on_error` is given, it is told of each call that fails, and nothing is raised.
    """

    def __init__(
        self,
        options: dict[str, Any],
        view_for: Callable[[str], View] | None = None,
        on_error: Callable[[ToolCall, Exception], None] | None = None,
    ) -> None:
        super().__init__()
        self._settings = Settings(options)
        self._bare = Settings({**options, "extract": False})
        self._view_for = view_for
        self._on_error = on_error
        self._messages: dict[int, _Calls] = {}
        self._calls: list[_Call] = []
        self._failure: Exception | None = None
        self.cut_off = False  # whether the reply was, even if none of its calls were

    def feed(self, chunk: object) -> None:
        pass

    def switch_message(self, resumed: bool) -> None:
        pass

    def feed_call(
        self, message: int, index: object, id: str, name: str, fragment: str, namespace: str = ""
    ) -> None:
        calls = self._messages.get(message)
        if calls is None:
            calls = self._messages[message] = _Calls()
        call = calls.find(index, id, name, fragment)
        if call is None:
            if not (id or name or fragment):
                return
            call = self._begin(calls, index)
        if id and not call.id:
            call.id = id
            calls.by_id[id] = call
        if name and name != call.name:
            call.name += name
            if self._view_for is None:
                call.shown_empty = True
                self.out.append(call.show({}, False))
        if call.failed or not fragment:
            return
        if not call.name:
            call.early.append(fragment)
            return
        try:
            arguments = call.arguments or self._open(call)
            arguments.feed(fragment)
        except ValueError as error:
            self._fail(call, error)
        self._give(call)

    def end_call(self, message: int, index: object) -> None:
        calls = self._messages.get(message)
        call = None if calls is None else calls.by_index.get(index)
        if call is not None:
            call.ended = True
            if call.is_whole():
                self._finish(call, UNSTATED)

    def end_message(self, message: int, ending: Ending) -> None:
        calls = self._messages.get(message)
        for call in [] if calls is None else calls.all:
            self._finish(call, ending)
        if self._failure is not None:
            raise self._failure

    def close(self, ending: Ending) -> None:
        self.cut_off = ending.is_cut
        for message in self._messages:
            self.end_message(message, ending)

    def result(self) -> Any:
        """The calls, in the order that they began, with arguments that are the caller's own."""
        return [
            call.show(call.arguments.view.result(), call.final.done)
            for call in self._calls
            if call.final and call.arguments
        ]

    def finished(self) -> list[ToolCall]:
        """As `result`, but these are the very calls that went out as `done`."""
        return [call.final for call in self._calls if call.final]

    def repairs(self) -> list[Repair]:
        return [r for c in self._calls if c.arguments for r in c.arguments.view.repairs()]

    def _begin(self, calls: _Calls, index: object) -> _Call:
        if calls.all and (calls.all[-1].ended or calls.all[-1].is_whole()):
            self._finish(calls.all[-1], UNSTATED)
        elif calls.all and self._view_for is not None:
            self._announce(calls.all[-1])
        call = _Call(len(self._calls), index)
        self._calls.append(call)
        calls.all.append(call)
        calls.by_index[index] = calls.by_index[None] = call
        return call

    def _announce(self, call: _Call) -> None:
        """Its arguments may come later or never, and the calls after it should not wait."""
        if call.name and not call.failed:
            try:
                (call.arguments or self._open(call)).announce()
            except ValueError as error:
                self._fail(call, error)
            self._give(call)

    def _open(self, call: _Call) -> Arguments:
        view = Snapshots(self._settings) if self._view_for is None else self._view_for(call.name)
        call.arguments = arguments = Arguments(view, self._bare)
        arguments.feed("".join(call.early))
        return arguments

    def _give(self, call: _Call) -> None:
        if call.arguments is None:
            return
        out = call.arguments.view.out
        for args in out:
            if not (call.shown_empty and args == {}):
                call.shown_empty = False
                self.out.append(call.show(args, False))
        out.clear()

    def _finish(self, call: _Call, ending: Ending) -> None:
        if call.final is not None or call.failed:
            return
        try:
            arguments = call.arguments or self._open(call)
            arguments.close(ending)
            args = arguments.view.result()
        except ValueError as error:
            self._give(call)
            self._fail(call, error)
            return
        self._give(call)
        done = not any([repair.kind == "truncated" for repair in arguments.view.repairs()])
        call.final = call.show(args, done)
        if done:
            self.out.append(call.final)

    def _fail(self, call: _Call, error: Exception) -> None:
        """The error waits for the end of the message, so that the other calls are still given."""
        call.failed = True
        call.final = None
        partial = None
        if isinstance(error, ParseError):
            partial = error.partial
            message = f"In the arguments of {call.name!r}: {error.msg}"
            error = type(error)(
                message, error.doc, error.pos, error.lineno, error.colno, error.path, partial
            )
        if self._on_error is not None:
            self._on_error(call.show(partial, False), error)
        elif self._failure is None:
            self._failure = error
