"""The inner loop of a stream: chunks into a view, and its output out one piece at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.providers.intake import Intake
from partialjson.views.view import View

if TYPE_CHECKING:
    from mypy_extensions import i64

_EMPTY_EVERY: Final = 256


@final
class Pump:
    """Iterating it pulls from `chunks`. An async driver calls `push` and `take` instead."""

    def __init__(self, view: View) -> None:
        self._intake: Final = Intake(view)
        self.chunks: Iterator[Any] = iter(())
        self.exhausted = False
        self.error: BaseException | None = None  # raised once the output before it has gone
        self._out: Final = view.out
        self._taken: i64 = 0

    def __iter__(self) -> Pump:
        return self

    def __next__(self) -> Any:
        if not self.has_output() and self.is_running():
            try:
                self._pull()
            except BaseException as error:
                self.error = error
        if self.has_output():
            return self.take()
        raise self.error or StopIteration()

    def _pull(self) -> None:
        for chunk in self.chunks:
            if self.push(chunk):
                return
        self.finish()

    def push(self, chunk: object) -> bool:
        """Read a chunk, and return whether there is output."""
        self._intake.push(chunk)
        return self.has_output()

    def is_running(self) -> bool:
        return not self.exhausted and self.error is None

    def has_output(self) -> bool:
        return self._taken < len(self._out)

    def take(self) -> Any:
        out = self._out
        output = out[self._taken]
        out[self._taken] = None
        self._taken += 1
        # Emptying the list each time would cost more than most outputs do.
        if self._taken >= _EMPTY_EVERY and not self.has_output():
            self._taken = 0
            out.clear()
        return output

    def finish(self) -> None:
        if self.is_running():
            self.exhausted = True
            self._intake.finish()
