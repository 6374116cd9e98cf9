"""The one driver of a view: items in, its output out, and then any failure."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.ending import UNSTATED, Ending
from partialjson.providers.intake import Intake
from partialjson.views.merge import Merge
from partialjson.views.view import EMPTY_EVERY, SLICE, View

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Pipeline:
    """`push` and `finish` never raise. After each, read `drain` to its end.

    The first failure is kept, nothing is read after it, and every `drain` from then on raises it.
    """

    def __init__(self, view: View) -> None:
        self.view: Final = view
        self.is_finished = False
        self.failure: BaseException | None = None
        self._intake: Intake | None = None  # plain text has no need of it
        self._merge: Final = view if isinstance(view, Merge) else None
        self._steps: Iterator[None] | None = None  # through the rest of a large chunk
        self._out: Final = view.out
        self._taken: i64 = 0

    def push(self, item: object) -> bool:
        """Read an item, and return whether `drain` has anything to give or to raise."""
        if self.failure is not None:
            return True
        try:
            if isinstance(item, str) and len(item) <= SLICE:
                self.view.feed(item)
            else:
                self._read(item)
        except BaseException as error:
            self.failure = error
        return self._settle()

    def finish(self) -> None:
        """Close the view, with the ending that the items gave."""
        if not self.is_running():
            return
        self.is_finished = True
        try:
            if self._intake is None:
                self.view.close(UNSTATED)
            else:
                self._intake.finish()
        except BaseException as error:
            self.failure = error
        self._settle()

    def drain(self) -> Iterator[Any]:
        """The output so far, and then the failure, if there is one."""
        return self

    def ending(self) -> Ending:
        """What the provider has said so far of how the reply ended."""
        return UNSTATED if self._intake is None else self._intake.ending()

    def is_running(self) -> bool:
        return not self.is_finished and self.failure is None

    def __iter__(self) -> Pipeline:
        return self

    def __next__(self) -> Any:
        if self.has_output():
            return self.take()
        raise self.failure or StopIteration()

    def has_output(self) -> bool:
        return self._taken < len(self._out) or (self._steps is not None and self._step_to_output())

    def take(self) -> Any:
        """The next output, after `has_output`."""
        out = self._out
        output = out[self._taken]
        out[self._taken] = None
        self._taken += 1
        if self._taken >= EMPTY_EVERY and self._taken == len(out):
            self._taken = 0
            out.clear()
        return output

    def _read(self, item: object) -> None:
        if isinstance(item, bytes) and len(item) <= SLICE:
            self.view.feed(item)
        elif isinstance(item, str) or isinstance(item, bytes):
            self._steps = self.view.feed_in_steps(item)
        else:
            intake = self._intake
            if intake is None:
                intake = self._intake = Intake(self.view)
            intake.read(item)

    def _step_to_output(self) -> bool:
        while self._steps is not None and self._taken == len(self._out):
            try:
                next(self._steps)
            except StopIteration:
                self._steps = None
            except BaseException as error:
                self._steps = None
                self.failure = error
            self._gather()
        return self._taken < len(self._out)

    def _settle(self) -> bool:
        if self._merge is not None:
            self._gather()
        return self.has_output() or self.failure is not None

    def _gather(self) -> None:
        if self._merge is not None:
            try:
                self._merge.gather()
            except Exception as error:
                self.failure = error


@final
class Pull:
    """Iterates over a pipeline's output, and pulls from `items` whenever that runs dry."""

    def __init__(self, pipeline: Pipeline, items: Iterator[Any]) -> None:
        self._pipeline: Final = pipeline
        self._items: Final = items

    def __iter__(self) -> Pull:
        return self

    def __next__(self) -> Any:
        pipeline = self._pipeline
        if pipeline.has_output():
            return pipeline.take()
        if pipeline.is_running():
            try:
                self._pull()
            except BaseException as error:  # the source's own
                pipeline.failure = error
        return pipeline.__next__()

    def _pull(self) -> None:
        for item in self._items:
            if self._pipeline.push(item):
                return
        self._pipeline.finish()
