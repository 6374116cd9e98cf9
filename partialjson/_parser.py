"""`Parser`: push chunks in, and look at the value when you like."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar, final, overload

from partialjson.core.ending import ending_of
from partialjson.core.options import Settings
from partialjson.core.repairs import Repair
from partialjson.core.values import Path
from partialjson.views.document import DocumentView
from partialjson.views.events import Event, Events

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from partialjson._options import Options
    from partialjson.typed.views import Growing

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
        settings = Settings(options)
        self._on_event = on_event
        self._view = DocumentView(settings) if on_event is None else Events(settings)
        self._reader: Final = self._view.reader
        self._typed: Growing | None = None
        if schema is not None:
            self._view = self._typed = _under_schema(self._view, schema)
        # CPython 3.11 caches the look-up of `feed` only once the instance's dict exists.
        setattr(self, "_has_dict", True)  # noqa: B010
        self._is_plain = on_event is None and schema is None

    def feed(self, chunk: str | bytes | bytearray | memoryview) -> bool:
        """Read the next chunk, and return whether the value changed."""
        if self._is_plain:
            return self._reader.feed(chunk)
        try:
            changed = self._reader.feed(chunk)
            return changed if self._typed is None else self._typed.take_change()
        finally:
            self._deliver()

    def close(self, finish_reason: str | None = None) -> T:
        """End the input and return the final value. `finish_reason` is the provider's, if known."""
        ending = ending_of(finish_reason)
        try:
            self._view.close(ending)
        finally:
            self._deliver()
        value: T = self._view.result()
        return value

    @property
    def value(self) -> Any:
        """A new snapshot of the value so far; `None` before any JSON.

        Under a schema it is a partial, until `close` has validated it.
        """
        typed = self._typed
        if typed is None:
            return self._reader.snapshot()
        return typed.value()

    @property
    def repairs(self) -> list[Repair]:
        """What has been mended or discarded so far, in the order of the text."""
        return self._view.repairs()

    def is_complete(self, path: str | Path = ()) -> bool:
        """Whether the value at `path` has arrived and is whole."""
        return self._view.is_complete(path)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Parser cannot be copied or pickled; its values and errors can")

    def _deliver(self) -> None:
        if not self._view.out:
            return
        events = self._view.out.copy()
        self._view.out.clear()
        try:
            for event in events:
                self._on_event(event)
        except BaseException as error:
            self._reader.fail(error)  # the events after this one are lost
            raise


def _under_schema(view: DocumentView, schema: object) -> Growing:
    from partialjson.typed.views import Growing  # this loads pydantic

    return Growing(view, schema)
