"""`Parser`: push chunks in, and look at the value when you like."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar, final, overload

from partialjson._views import guide_by
from partialjson.core.ending import ending_of
from partialjson.core.options import Settings
from partialjson.core.plain_run import PlainRun
from partialjson.core.repairs import Repair
from partialjson.core.values import MISSING, Path
from partialjson.views.document import DocumentView
from partialjson.views.events import Event, Events
from partialjson.views.view import SLICE

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from partialjson._options import Options

T = TypeVar("T")


@final
class Parser(Generic[T]):
    """An incremental parser that does no I/O. `on_event` is called with each event, in order."""

    @overload
    def __init__(
        self: Parser[T],
        on_event: Callable[[Event], object] | None = None,
        *,
        schema: type[T],
        **options: Unpack[Options],
    ) -> None: ...
    @overload
    def __init__(
        self: Parser[Any],
        on_event: Callable[[Event], object] | None = None,
        *,
        schema: Any = None,
        **options: Unpack[Options],
    ) -> None: ...
    def __init__(self, on_event: Any = None, *, schema: Any = None, **options: Any) -> None:
        if isinstance(on_event, type):
            raise TypeError(f"on_event is the class {on_event.__name__}; is it meant as schema=?")
        if on_event is not None and not callable(on_event):
            raise TypeError(
                f"on_event must be callable, not {type(on_event).__name__}; text goes to feed()"
            )
        self._on_event = on_event
        settings = Settings(options)
        view = DocumentView(settings) if on_event is None else Events(settings)
        if schema is not None:
            guide_by(view, schema, shows_snapshots=True)
        self._view: Final = view
        self._reader: Final = self._view.reader
        self._run: Final = PlainRun(view.reader)
        self._is_plain: Final = on_event is None and schema is None
        self._is_busy = False  # a user's callback may be running
        # CPython 3.11 caches the look-up of `feed` only once the instance's dict exists.
        setattr(self, "_has_dict", True)  # noqa: B010

    def feed(self, chunk: str | bytes | bytearray | memoryview) -> bool:
        """Read the next chunk, and return whether the value changed."""
        if self._is_plain:
            return self._run.feed(chunk)
        return self._read_in_slices(chunk)

    def close(self, finish_reason: str | None = None) -> T:
        """End the input and return the final value. `finish_reason` is the provider's, if known."""
        ending = ending_of(finish_reason)
        self._run.hand_on()
        self._enter()
        try:
            self._view.close(ending)
        finally:
            self._leave()
        value: T = self._view.result()
        return value

    @property
    def value(self) -> Any:
        """A new snapshot of the value so far; `None` before any JSON.

        Under a schema it is a partial, until `close` has validated it.
        """
        guide = self._view.guide
        if guide is None:
            self._run.hand_on()
            return self._reader.snapshot()
        value = guide.value()
        return None if value is MISSING else value

    @property
    def repairs(self) -> list[Repair]:
        """What has been mended or discarded so far, in the order of the text."""
        return self._view.repairs()

    def is_complete(self, path: str | Path = ()) -> bool:
        """Whether the value at `path` has arrived and is whole."""
        return self._view.is_complete(path)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Parser cannot be copied or pickled; its values and errors can")

    def _read_in_slices(self, chunk: object) -> bool:
        if self._on_event is None or not isinstance(chunk, (str, bytes)) or len(chunk) <= SLICE:
            return self._read(chunk)
        # Events are handed on in between, so that they do not pile up.
        return any([self._read(chunk[i : i + SLICE]) for i in range(0, len(chunk), SLICE)])

    def _read(self, chunk: object) -> bool:
        self._enter()
        try:
            return self._view.advance(chunk)
        finally:
            self._leave()

    def _enter(self) -> None:
        if self._is_busy:
            raise RuntimeError("a Parser cannot be fed or closed from inside its own callback")
        self._is_busy = True

    def _leave(self) -> None:
        events = self._view.out
        try:
            for event in events:
                self._on_event(event)
        except BaseException as error:
            self._reader.fail(error)  # the events after this one are lost
            raise
        finally:
            self._is_busy = False
            if len(events) > 0:
                events.clear()
