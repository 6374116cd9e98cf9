"""`stream` and `astream`: pull chunks from a source, and read them through one view.

Not compiled: it runs once for each stream.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from partialjson import _views
from partialjson._drivers import AsyncRun, Run
from partialjson.core.options import Settings
from partialjson.core.paths import exact_path
from partialjson.core.repairs import Repair
from partialjson.core.values import Path
from partialjson.views.answer.final_answer import FinalAnswer
from partialjson.views.calls.tool_calls import ToolCall, ToolCalls
from partialjson.views.events import Event
from partialjson.views.view import View

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from partialjson._options import Options

T = TypeVar("T")
Item = TypeVar("Item")
R = TypeVar("R", Run, AsyncRun)

Patch = list[dict[str, Any]]


class _BaseStream(Generic[R]):
    def __init__(self, source: Any, options: dict[str, Any], run_type: type[R]) -> None:
        Settings(options)  # a bad option is refused here, not at the first chunk
        self._source = source
        self._options = options
        self._run_type: type[R] = run_type
        self._run: R | None = None
        self._shows_snapshots = False

    @property
    def exhausted(self) -> bool:
        """Whether the source has been read to its end."""
        return self._run is not None and self._run.pipeline.is_finished

    @property
    def repairs(self) -> list[Repair]:
        """What has been mended or discarded so far."""
        return [] if self._run is None else self._run.view.repairs()

    def _start(self, view: View) -> R:
        if self._run is not None:
            raise RuntimeError("a stream is read through one view, and this one already has one")
        self._run = self._run_type(view, self._source)
        return self._run

    def _snapshot_run(self) -> R:
        if self._run is not None and self._shows_snapshots:
            return self._run
        run = self._start(_views.snapshots(self._options))
        self._shows_snapshots = True
        return run

    def _tool_call_run(self, text: str | Path | None) -> R:
        options = self._options
        if text is not None:
            path = exact_path(text)
            return self._start(ToolCalls(options, lambda name: _views.text(options, path)))
        if options.get("schema") is not None:
            return self._start(ToolCalls(options, lambda name: _views.snapshots(options)))
        return self._start(ToolCalls(options))

    def _any_run(self) -> R:
        return self._run or self._start(_views.final_value(self._options))


class Stream(_BaseStream[Run], Generic[T]):
    """Iterate it for snapshots, or call a view. Leaving a loop early closes the source."""

    def __init__(self, source: Iterable[Any], options: dict[str, Any]) -> None:
        super().__init__([source] if _is_one_item(source) else source, options, Run)
        self._stepping: Generator[Any, None, None] | None = None

    def __iter__(self) -> Generator[Any, None, None]:
        return self._snapshot_run().outputs()

    def __next__(self) -> Any:
        self._stepping = self._stepping or iter(self)
        return next(self._stepping)

    def events(self) -> Generator[Event, None, None]:
        """`Start`, `Delta`, `Done` and `Reset`, in the order of the text."""
        return self._start(_views.events(self._options)).outputs()

    @overload
    def items(
        self, path: str | Path, *, schema: type[Item], drop: bool = False
    ) -> Generator[Item, None, None]: ...
    @overload
    def items(
        self, path: str | Path, *, schema: Any = None, drop: bool = False
    ) -> Generator[Any, None, None]: ...
    def items(
        self, path: str | Path, *, schema: Any = None, drop: bool = False
    ) -> Generator[Any, None, None]:
        """Each match of `path`, as soon as it is whole. `drop=True` keeps none in memory."""
        return self._start(_views.items(self._options, path, schema, bool(drop))).outputs()

    def text(self, path: str | Path) -> Generator[str, None, None]:
        """The decoded text of the string at `path`, as it arrives."""
        return self._start(_views.text(self._options, path)).outputs()

    def patches(self, append: bool = False) -> Generator[Patch, None, None]:
        """RFC 6902 operations for each change. With `append`, a string sends only its new text."""
        return self._start(_views.patches(self._options, bool(append))).outputs()

    def documents(self) -> Generator[T, None, None]:
        """Every top-level value, each as it closes."""
        return self._start(_views.documents(self._options)).outputs()

    def tool_calls(self, *, text: str | Path | None = None) -> Generator[ToolCall, None, None]:
        """Each tool call, once for each change, and once more when it is `done`.

        With `text`, the path of a string argument, `args` is that string's new text until then.
        """
        return self._tool_call_run(text).outputs()

    def final_answer(
        self, prefix: str = "Final Answer:", *, stream_prefix: bool = False
    ) -> Generator[str, None, None]:
        """Only an agent's answer, as it arrives. `stream_prefix` adds the prefix or the JSON."""
        return self._start(FinalAnswer(self._options, prefix, bool(stream_prefix))).outputs()

    def collect(self) -> T:
        """Read the rest of the source, and return the final value."""
        run = self._any_run()
        for _ in run.outputs():
            pass
        value: T = run.view.result()
        return value

    def close(self) -> None:
        """Close the source without reading the rest."""
        self._any_run().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncStream(_BaseStream[AsyncRun], Generic[T]):
    """The twin of `Stream` for an asynchronous source."""

    def __init__(self, source: AsyncIterable[Any], options: dict[str, Any]) -> None:
        super().__init__(source, options, AsyncRun)
        self._stepping: AsyncGenerator[Any, None] | None = None

    def __aiter__(self) -> AsyncGenerator[Any, None]:
        return self._snapshot_run().outputs()

    async def __anext__(self) -> Any:
        self._stepping = self._stepping or self.__aiter__()
        return await anext(self._stepping)

    def events(self) -> AsyncGenerator[Event, None]:
        """See `Stream.events`."""
        return self._start(_views.events(self._options)).outputs()

    @overload
    def items(
        self, path: str | Path, *, schema: type[Item], drop: bool = False
    ) -> AsyncGenerator[Item, None]: ...
    @overload
    def items(
        self, path: str | Path, *, schema: Any = None, drop: bool = False
    ) -> AsyncGenerator[Any, None]: ...
    def items(
        self, path: str | Path, *, schema: Any = None, drop: bool = False
    ) -> AsyncGenerator[Any, None]:
        """See `Stream.items`."""
        return self._start(_views.items(self._options, path, schema, bool(drop))).outputs()

    def text(self, path: str | Path) -> AsyncGenerator[str, None]:
        """See `Stream.text`."""
        return self._start(_views.text(self._options, path)).outputs()

    def patches(self, append: bool = False) -> AsyncGenerator[Patch, None]:
        """See `Stream.patches`."""
        return self._start(_views.patches(self._options, bool(append))).outputs()

    def documents(self) -> AsyncGenerator[T, None]:
        """See `Stream.documents`."""
        return self._start(_views.documents(self._options)).outputs()

    def tool_calls(self, *, text: str | Path | None = None) -> AsyncGenerator[ToolCall, None]:
        """See `Stream.tool_calls`."""
        return self._tool_call_run(text).outputs()

    def final_answer(
        self, prefix: str = "Final Answer:", *, stream_prefix: bool = False
    ) -> AsyncGenerator[str, None]:
        """See `Stream.final_answer`."""
        return self._start(FinalAnswer(self._options, prefix, bool(stream_prefix))).outputs()

    async def collect(self) -> T:
        """See `Stream.collect`."""
        run = self._any_run()
        async for _ in run.outputs():
            pass
        value: T = run.view.result()
        return value

    async def aclose(self) -> None:
        """Close the source without reading the rest."""
        await self._any_run().aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()


def _is_one_item(source: object) -> bool:
    """Text, a dict and an SDK's whole response can all be iterated, but not for chunks."""
    return isinstance(source, (str, bytes, bytearray, memoryview, dict)) or hasattr(
        source, "model_dump"
    )


@overload
def stream(chunks: Iterable[Any], *, schema: type[T], **options: Unpack[Options]) -> Stream[T]: ...
@overload
def stream(
    chunks: Iterable[Any], *, schema: Any = None, **options: Unpack[Options]
) -> Stream[Any]: ...
def stream(chunks: Iterable[Any], **options: Any) -> Stream[Any]:
    """Parse `chunks` as they are pulled: `str`, UTF-8 `bytes`, or a provider's own stream items."""
    return Stream(chunks, options)


@overload
def astream(
    chunks: AsyncIterable[Any], *, schema: type[T], **options: Unpack[Options]
) -> AsyncStream[T]: ...
@overload
def astream(
    chunks: AsyncIterable[Any], *, schema: Any = None, **options: Unpack[Options]
) -> AsyncStream[Any]: ...
def astream(chunks: AsyncIterable[Any], **options: Any) -> AsyncStream[Any]:
    """The twin of `stream` for an asynchronous source."""
    return AsyncStream(chunks, options)
