"""`stream` and `astream`: pull chunks from a source, and read them through a view or several.

Not compiled: it runs once for each stream.
"""

from __future__ import annotations

from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    Callable,
    Generator,
    Iterable,
    Iterator,
    Mapping,
)
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload
from weakref import ref

from partialjson import _views
from partialjson._drivers import AsyncDriver, Driver, SyncDriver
from partialjson.core.repairs import Repair
from partialjson.core.tool_call import ToolCall
from partialjson.core.values import Path
from partialjson.providers.intake import items_of
from partialjson.views.answer.final_answer import FinalAnswer
from partialjson.views.events import Event
from partialjson.views.merge import merge
from partialjson.views.view import View

if TYPE_CHECKING:
    from pydantic import ValidationError
    from typing_extensions import Self, Unpack

    from partialjson._options import Options

T = TypeVar("T")
Item = TypeVar("Item")
Outputs = TypeVar("Outputs", Generator[Any, None, None], AsyncGenerator[Any, None])

OnInvalid = Callable[["ValidationError"], object] | None
Patch = list[dict[str, Any]]
Tools = Mapping[str, Any] | Iterable[type[Any]]
MakeView = Callable[[dict[str, Any]], View]


class _BaseStream(Generic[Outputs]):
    def __init__(self, driver: Driver[Outputs], options: dict[str, Any]) -> None:
        _views.check(options)
        self._driver: Driver[Outputs] = driver
        self._options = options
        self._snapshots: View | None = None
        # Weakly, since it is by being let go of that an abandoned loop closes the source.
        self._offers: dict[ref[Any], MakeView] = {}

    @property
    def exhausted(self) -> bool:
        """Whether the source has been read to its end."""
        pipeline = self._driver.pipeline
        return pipeline is not None and pipeline.is_finished

    @property
    def finish_reason(self) -> str | None:
        """How the provider says that the reply ended, such as "stop" or "length", or `None`."""
        pipeline = self._driver.pipeline
        return None if pipeline is None else pipeline.ending().reason

    @property
    def repairs(self) -> list[Repair]:
        """What has been mended or discarded so far."""
        pipeline = self._driver.pipeline
        return [] if pipeline is None else pipeline.view.repairs()

    def is_complete(self, path: str | Path = ()) -> bool:
        """Whether the document's value at `path` has arrived and is whole."""
        return self._view().is_complete(path)

    def _offer(self, make: MakeView) -> Outputs:
        """A view's output, which claims the stream when it is first read, or else is merged."""
        outputs = self._driver.outputs(make(self._options))
        self._offers[ref(outputs)] = make
        return outputs

    def _offer_snapshots(self) -> Outputs:
        self._snapshots = self._snapshots or _views.snapshots(self._options)
        return self._driver.outputs(self._snapshots)

    def _offer_items(self, path: object, schema: Any, drop: bool, on_invalid: OnInvalid) -> Outputs:
        return self._offer(
            partial(_views.items, path=path, schema=schema, drop=bool(drop), on_invalid=on_invalid)
        )

    def _offer_tool_calls(self, tools: Tools | None, **how: Any) -> Outputs:
        if isinstance(tools, Iterator):
            tools = list(tools)  # a merge reads them again
        return self._offer(partial(_views.tool_calls, tools=tools, **how))

    def _offer_merge(self, views: dict[str, object]) -> Outputs:
        makers = {name: self._maker(name, view) for name, view in views.items()}
        return self._driver.outputs(merge(makers, self._options))

    def _maker(self, name: str, view: object) -> MakeView:
        if view is self:
            return _views.snapshots
        if not (isinstance(view, (Generator, AsyncGenerator)) and ref(view) in self._offers):
            raise TypeError(f"{name} must be this stream, or one of its views such as content()")
        return self._offers[ref(view)]

    def _view(self) -> View:
        """The view that is being read, or else one that gives only the final value."""
        pipeline = self._driver.pipeline
        return _views.final_value(self._options) if pipeline is None else pipeline.view


class Stream(_BaseStream[Generator[Any, None, None]], Generic[T]):
    """Iterate it for snapshots, or call a view. Leaving a loop early closes the source."""

    def __init__(self, source: Iterable[Any], options: dict[str, Any]) -> None:
        self._sync = SyncDriver(items_of(source))
        super().__init__(self._sync, options)
        self._stepping: Generator[Any, None, None] | None = None

    def __iter__(self) -> Generator[Any, None, None]:
        return self._offer_snapshots()

    def __next__(self) -> Any:
        self._stepping = self._stepping or iter(self)
        return next(self._stepping)

    def events(self) -> Generator[Event, None, None]:
        """`Start`, `Delta`, `Done` and `Reset`, in the order of the text."""
        return self._offer(_views.events)

    @overload
    def items(
        self,
        path: str | Path,
        *,
        schema: type[Item],
        drop: bool = False,
        on_invalid: OnInvalid = None,
    ) -> Generator[Item, None, None]: ...
    @overload
    def items(
        self,
        path: str | Path,
        *,
        schema: Any = None,
        drop: bool = False,
        on_invalid: OnInvalid = None,
    ) -> Generator[Any, None, None]: ...
    def items(
        self,
        path: str | Path,
        *,
        schema: Any = None,
        drop: bool = False,
        on_invalid: OnInvalid = None,
    ) -> Generator[Any, None, None]:
        """Each match of `path`, as soon as it is whole. `drop=True` keeps none in memory.

        The error of an item that fails `schema` is raised, or else goes to `on_invalid`.
        """
        return self._offer_items(path, schema, drop, on_invalid)

    def text(self, path: str | Path) -> Generator[str, None, None]:
        """The decoded text of the string at `path`, as it arrives."""
        return self._offer(partial(_views.text, path=path))

    def patches(self, append: bool = False) -> Generator[Patch, None, None]:
        """RFC 6902 operations for each change. With `append`, a string sends only its new text."""
        return self._offer(partial(_views.patches, append=bool(append)))

    def documents(self) -> Generator[T, None, None]:
        """Every top-level value, each as it closes."""
        return self._offer(_views.documents)

    def tool_calls(
        self,
        tools: Tools | None = None,
        text: str | Path | None = None,
        in_text: bool = False,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Generator[ToolCall, None, None]:
        """Each tool call, once for each change, and once more when it is `done`.

        `tools` maps each name to the schema of its arguments, or lists models. `text` is the path
        of a string argument, whose new text is then each call's `delta`. `in_text` also reads calls
        that the model wrote in its text. `errors="yield"` gives a broken call with its `error`.
        """
        return self._offer_tool_calls(tools, text=text, in_text=in_text, errors=errors)

    def content(self) -> Generator[str, None, None]:
        """The reply's text as it arrives, without reasoning or the markup of calls."""
        return self._offer(_views.content)

    def reasoning(self) -> Generator[str, None, None]:
        """The reply's reasoning as it arrives, from the provider's field or from markers."""
        return self._offer(_views.reasoning)

    def merge(self, /, **views: Iterable[Any]) -> Generator[tuple[str, Any], None, None]:
        """`(name, output)` from several views in one pass. The stream stands for its snapshots."""
        return self._offer_merge(dict(views))

    def final_answer(
        self, prefix: str = "Final Answer:", *, stream_prefix: bool = False
    ) -> Generator[str, None, None]:
        """Only an agent's answer, as it arrives. `stream_prefix` adds the prefix or the JSON."""
        return self._offer(partial(FinalAnswer, prefix=prefix, stream_prefix=bool(stream_prefix)))

    def collect(self) -> T:
        """Read the rest of the source, and return the final value."""
        view = self._view()
        for _ in self._driver.outputs(view):
            pass
        value: T = view.result()
        return value

    def close(self) -> None:
        """Close the source without reading the rest."""
        self._sync.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncStream(_BaseStream[AsyncGenerator[Any, None]], Generic[T]):
    """The twin of `Stream` for an asynchronous source."""

    def __init__(self, source: AsyncIterable[Any], options: dict[str, Any]) -> None:
        self._async = AsyncDriver(items_of(source))
        super().__init__(self._async, options)
        self._stepping: AsyncGenerator[Any, None] | None = None

    def __aiter__(self) -> AsyncGenerator[Any, None]:
        return self._offer_snapshots()

    async def __anext__(self) -> Any:
        self._stepping = self._stepping or self.__aiter__()
        return await anext(self._stepping)

    def events(self) -> AsyncGenerator[Event, None]:
        """See `Stream.events`."""
        return self._offer(_views.events)

    @overload
    def items(
        self,
        path: str | Path,
        *,
        schema: type[Item],
        drop: bool = False,
        on_invalid: OnInvalid = None,
    ) -> AsyncGenerator[Item, None]: ...
    @overload
    def items(
        self,
        path: str | Path,
        *,
        schema: Any = None,
        drop: bool = False,
        on_invalid: OnInvalid = None,
    ) -> AsyncGenerator[Any, None]: ...
    def items(
        self,
        path: str | Path,
        *,
        schema: Any = None,
        drop: bool = False,
        on_invalid: OnInvalid = None,
    ) -> AsyncGenerator[Any, None]:
        """See `Stream.items`."""
        return self._offer_items(path, schema, drop, on_invalid)

    def text(self, path: str | Path) -> AsyncGenerator[str, None]:
        """See `Stream.text`."""
        return self._offer(partial(_views.text, path=path))

    def patches(self, append: bool = False) -> AsyncGenerator[Patch, None]:
        """See `Stream.patches`."""
        return self._offer(partial(_views.patches, append=bool(append)))

    def documents(self) -> AsyncGenerator[T, None]:
        """See `Stream.documents`."""
        return self._offer(_views.documents)

    def tool_calls(
        self,
        tools: Tools | None = None,
        text: str | Path | None = None,
        in_text: bool = False,
        errors: Literal["raise", "yield"] = "raise",
    ) -> AsyncGenerator[ToolCall, None]:
        """See `Stream.tool_calls`."""
        return self._offer_tool_calls(tools, text=text, in_text=in_text, errors=errors)

    def content(self) -> AsyncGenerator[str, None]:
        """See `Stream.content`."""
        return self._offer(_views.content)

    def reasoning(self) -> AsyncGenerator[str, None]:
        """See `Stream.reasoning`."""
        return self._offer(_views.reasoning)

    def merge(self, /, **views: AsyncIterable[Any]) -> AsyncGenerator[tuple[str, Any], None]:
        """See `Stream.merge`."""
        return self._offer_merge(dict(views))

    def final_answer(
        self, prefix: str = "Final Answer:", *, stream_prefix: bool = False
    ) -> AsyncGenerator[str, None]:
        """See `Stream.final_answer`."""
        return self._offer(partial(FinalAnswer, prefix=prefix, stream_prefix=bool(stream_prefix)))

    async def collect(self) -> T:
        """See `Stream.collect`."""
        view = self._view()
        async for _ in self._driver.outputs(view):
            pass
        value: T = view.result()
        return value

    async def aclose(self) -> None:
        """Close the source without reading the rest."""
        await self._async.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()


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
