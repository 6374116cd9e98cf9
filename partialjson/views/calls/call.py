"""One row of the table of calls: how far a call has come, and what users are given of it."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.core.tool_call import ToolCall
from partialjson.core.values import MISSING, Path
from partialjson.views.calls.arguments import Arguments
from partialjson.views.calls.raw_text import RawText
from partialjson.views.calls.repeats import fingerprint, only_repeats
from partialjson.views.view import EMPTY_EVERY, TEXT_OVERTURNED, View

if TYPE_CHECKING:
    from mypy_extensions import i64

ViewFor = Callable[["Call"], View]


class Status(Enum):
    OPEN = "open"
    DONE = "done"
    CUT_OFF = "cut off"  # and let through by `allow_truncated`
    BROKEN = "broken"
    WITHDRAWN = "withdrawn"


@final
class Table:
    """Every call of a stream, in the order that they began, and how they are all read.

    `view_for` makes the view of a call's arguments, and each of its outputs goes to `out` as the
    `args` of a `ToolCall`. If they are `plain` snapshots, a call is shown as soon as it has a name.
    """

    def __init__(
        self,
        out: list[Any],
        options: dict[str, Any],
        view_for: ViewFor,
        plain: bool,
        text: Path | None,
    ) -> None:
        self.calls: Final[list[Call]] = []
        self.out: Final = out
        self.bare: Final = Settings({**options, "extract": False, "on_repair": None})
        self.view_for: Final = view_for
        self.plain: Final = plain
        self.text: Final = text

    def begin(self) -> Call:
        call = Call(self, len(self.calls))
        self.calls.append(call)
        return call


@final
class Call:
    """Its methods raise no fault of the call: they keep it in `error`."""

    def __init__(self, table: Table, index: int) -> None:
        self.index: Final = index
        self.id = ""
        self.name = ""
        self.namespace = ""
        self.status = Status.OPEN
        self.error: ValueError | None = None
        self.final: ToolCall | None = None  # what was last said of a call that is no longer open
        self.is_closed = False  # by the provider, which does not show that it is whole
        self.is_cut = False  # says the provider, however whole it looks
        self._table: Final = table
        self._raw = RawText(table.bare.max_chars)
        self._arguments: Arguments | None = None
        self._late: RawText | None = None  # what came after it was done
        self._shown: Any = MISSING
        self._deltas: Final[list[str]] = []
        self._text_given: i64 = 0
        self._taken: i64 = 0  # of the view's outputs

    @property
    def raw(self) -> str:
        return self._raw.text.read()

    @property
    def view(self) -> View | None:
        return None if self._arguments is None else self._arguments.view

    def has_begun(self) -> bool:
        return self._raw.size > 0 or self._arguments is not None or self.is_closed

    def is_whole(self) -> bool:
        arguments = self._arguments
        return self.status is Status.DONE or (arguments is not None and arguments.is_whole())

    def fingerprint(self) -> tuple[str, str]:
        """Equal for two calls that are done, if they ask for the same."""
        view = self.view
        assert view is not None
        return self.name, fingerprint(view.value_at(()))

    def extend_name(self, piece: str) -> None:
        """llama.cpp sends all of a name again whenever it has grown."""
        self.name = piece if piece.startswith(self.name) else self.name + piece
        if self._table.plain and self.status is Status.OPEN:
            self._shown = {}
            self._table.out.append(self._tool_call(self._shown, False))

    def feed(self, fragment: str, may_resend: bool) -> None:
        try:
            if self.status is Status.OPEN:
                self._pass_on(self._raw.add(fragment, may_resend))
            elif self.status is Status.DONE:
                self._late = self._late or RawText(self._table.bare.max_chars)
                self._late.add(fragment, False)
            else:
                self._raw.add(fragment, may_resend)
        except ValueError as error:
            self.fail(error)
        self._give()

    def announce(self) -> None:
        """Its arguments may come later or never, and the calls after it should not wait."""
        if self.name and self.status is Status.OPEN and not self._table.plain:
            try:
                self._open().announce()
            except ValueError as error:
                self.fail(error)
            self._give()

    def finish(self, ending: Ending) -> None:
        """Nothing more of it is to come. Unless it is broken, it then has its `final`."""
        if self.status is not Status.OPEN:
            return
        try:
            args, is_whole = self._close(ending)
        except ValueError as error:
            self.fail(error)
            return
        self.status = Status.DONE if is_whole else Status.CUT_OFF
        self.final = self._tool_call(args, is_whole)

    def check_late_text(self) -> None:
        late, self._late = self._late, None
        if late is not None and not only_repeats(self.raw, late.text.read()):
            self.fail(AmbiguousError("More of them came after the call was given as done"))

    def give_final(self) -> None:
        self._table.out.append(self.final)

    def result(self) -> ToolCall:
        """Its `final` again, with arguments that are the caller's own."""
        final, view = self.final, self.view
        assert final is not None
        if view is None or self.error is not None:
            return final
        return self._tool_call(view.result(), final.done)

    def fail(self, error: ValueError, written: str | None = None) -> None:
        """Keep the first error. `written` is all of the call, where that is not its `raw`."""
        if self.error is not None:
            return
        self._give()
        if isinstance(error, ParseError):
            if self._table.plain and written is None and isinstance(error.partial, dict):
                self._shown = error.partial
            part = "call" if self._arguments is None else "arguments"
            subject = f"the {part} of {self.name!r}" if self.name else "a tool call"
            error = error.reworded(f"In {subject}: {error.fault()}")
        self.error = error
        self.final = None
        self.status = Status.BROKEN
        if written is not None:
            self._raw = RawText(len(written))
            self._raw.add(written, False)

    def report(self) -> ValueError:
        """Make the `final` of a broken call, now that all of its text has come."""
        error = self.error
        assert error is not None
        self.final = self._tool_call({} if self._shown is MISSING else self._shown, False)
        error.__dict__["call"] = self.final
        return error

    def withdraw(self) -> None:
        self.error = self.final = None
        self.status = Status.WITHDRAWN

    def _open(self) -> Arguments:
        arguments = self._arguments
        if arguments is None:
            table = self._table
            self._arguments = arguments = Arguments(table.view_for(self), table.bare)
            arguments.feed(self.raw)
        return arguments

    def _pass_on(self, text: str) -> None:
        if self._arguments is not None:
            self._arguments.feed(text)
        elif self.name:
            self._open()

    def _close(self, ending: Ending) -> tuple[Any, bool]:
        is_cut = self.is_cut or ending.is_cut
        if not self.name:
            raise (TruncatedError if is_cut else ParseError)(ending.explain("It has no name"))
        arguments = self._open()
        arguments.feed(self._raw.close(is_cut))
        arguments.close(ending, is_cut, self.raw)
        self._give()
        view = arguments.view
        if self.is_cut and not self._table.bare.allow_truncated:
            raise view.error(TruncatedError, ending.explain("They are unfinished"))
        if not self._text().startswith("".join(self._deltas)):
            raise view.error(AmbiguousError, TEXT_OVERTURNED)
        is_partial = self._table.bare.allow_truncated and (
            self.is_cut or any([repair.kind == "truncated" for repair in view.repairs()])
        )
        return view.result(), not is_partial

    def _give(self) -> None:
        if self._arguments is None:
            return
        outputs = self._arguments.view.out
        while self._taken < len(outputs):
            args, outputs[self._taken] = outputs[self._taken], None
            self._taken += 1
            is_announced = self._table.plain and not args and args == self._shown
            if not is_announced:
                self._shown = args
                self._table.out.append(self._tool_call(args, False))
        if self._taken >= EMPTY_EVERY:
            self._taken = 0
            outputs.clear()

    def _tool_call(self, args: Any, done: bool) -> ToolCall:
        delta = "" if self._table.text is None or self.error is not None else self._take_delta()
        namespace = self.namespace or None
        call = ToolCall(self.id or None, self.name, args, done, self.index, namespace, delta)
        call.error = self.error
        call._share_raw(self._raw.text, self._raw.size)
        return call

    def _take_delta(self) -> str:
        delta = self._text()[self._text_given :]
        if delta:
            self._deltas.append(delta)
            self._text_given += len(delta)
        return delta

    def _text(self) -> str:
        """The string so far at the path `text`. Another tool may have anything else there."""
        path, arguments = self._table.text, self._arguments
        value = None if path is None or arguments is None else arguments.view.value_at(path)
        return value if isinstance(value, str) else ""
