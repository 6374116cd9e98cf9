"""The inner loop of a stream: chunks into a view, and its output out one piece at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, final

from partialjson.providers.intake import Intake
from partialjson.views.view import View

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Pump:
    """Iterating it pulls from `chunks`. An async driver pushes to `intake`, and calls `take`."""

    def __init__(self, view: View) -> None:
        self.intake = Intake(view)
        self.chunks: Iterator[Any] = iter(())
        self.exhausted = False
        self.error: BaseException | None = None  # raised once the output before it has gone
        self._out = view.out
        self._taken: i64 = 0

    def __iter__(self) -> Pump:
        return self

    def __next__(self) -> Any:
        if len(self._out) == 0 and self.is_running():
            try:
                if not self.intake.pull(self.chunks):
                    self.finish()
            except BaseException as error:
                self.error = error
        if len(self._out) > 0:
            return self.take()
        raise self.error or StopIteration()

    def is_running(self) -> bool:
        return not self.exhausted and self.error is None

    def take(self) -> Any:
        """The next piece of output. The view's list is emptied with the last."""
        out = self._out
        if len(out) == 1:
            return out.pop()
        output = out[self._taken]
        self._taken += 1
        if self._taken == len(out):
            self._taken = 0
            out.clear()
        return output

    def finish(self) -> None:
        if self.is_running():
            self.exhausted = True
            self.intake.finish()
