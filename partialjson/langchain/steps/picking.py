"""The steps that pick something out of a reply: `select`, `select_text` and `final_answer`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, overload

from langchain_core.runnables import Runnable

from partialjson import _views
from partialjson.core.values import Path
from partialjson.langchain.runtime.chunks import is_chunk
from partialjson.langchain.runtime.patches import Patch
from partialjson.langchain.runtime.stage import Stage, ViewStage
from partialjson.langchain.runtime.step import Step
from partialjson.langchain.steps.after_parser import SnapshotMatches, SnapshotText
from partialjson.views.answer.final_answer import FinalAnswer
from partialjson.views.view import View

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from partialjson._options import Options

T = TypeVar("T")


@overload
def select(
    path: str | Path, *, schema: type[T], **options: Unpack[Options]
) -> Runnable[Any, T]: ...
@overload
def select(
    path: str | Path, *, schema: Any = None, **options: Unpack[Options]
) -> Runnable[Any, Any]: ...
def select(
    path: str | Path, *, schema: Any = None, **options: Unpack[Options]
) -> Runnable[Any, Any]:
    """Each match of `path`, once and whole, validated by `schema`. `invoke` gives a list.

    It reads a model's chunks, with `options`, or a parser's snapshots.
    """
    view = partial(_views.items, dict(options), path, schema)
    after_parser = partial(SnapshotMatches, dict(options), path, schema)
    return _ViewStep(partial(select, path, schema=schema, **options), view, after_parser)


def select_text(path: str | Path, **options: Unpack[Options]) -> Runnable[Any, str]:
    """The decoded text of the string at `path`, as it arrives. `invoke` gives all of it."""
    view = partial(_views.text, dict(options), path)
    return _TextStep(partial(select_text, path, **options), view, partial(SnapshotText, path))


def final_answer(
    prefix: str = "Final Answer:", *, stream_prefix: bool = False, **options: Unpack[Options]
) -> Runnable[Any, str]:
    """Only an agent's final answer, as it arrives. Raises if the reply has none."""
    view = partial(FinalAnswer, dict(options), prefix, stream_prefix)
    call = partial(final_answer, prefix, stream_prefix=stream_prefix, **options)
    return _TextStep(call, view, None)


class _ViewStep(Step):
    """`call` is the one that made it. Its first input tells if it follows a model or a parser."""

    def __init__(
        self, call: partial[Any], view: Callable[[], View], after_parser: Callable[[], Stage] | None
    ) -> None:
        super().__init__(call.func.__name__)
        view()  # a bad path or option is refused here, not at the first chunk
        self._call = call
        self._view = view
        self._after_parser = after_parser

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call, (), {"name": self.name}

    def _stage(self) -> Stage:
        return _ChosenByFirstInput(self._stage_for)

    def _stage_for(self, first: Any) -> Stage:
        if isinstance(first, Patch):
            raise TypeError(f"{self.name} cannot read patches: leave `diff` off in the parser")
        if self._after_parser is None or is_chunk(first):
            return ViewStage(self._view())
        return self._after_parser()


class _ChosenByFirstInput:
    def __init__(self, choose: Callable[[Any], Stage]) -> None:
        self._choose = choose
        self._stage: Stage | None = None

    def push(self, item: Any) -> Iterable[Any]:
        if self._stage is None:
            self._stage = self._choose(item)
        return self._stage.push(item)

    def finish(self) -> Iterable[Any]:
        return (self._stage or self._choose("")).finish()


class _TextStep(_ViewStep):
    @property
    def OutputType(self) -> type[str]:
        return str

    def _gather(self, outputs: list[Any]) -> str:
        return "".join(outputs)


extract_country_names = select("countries[*].name")
extract_country_names.name = "extract_country_names"
extract_country_names.__doc__ = (
    """Each country's name, once whole: `select("countries[*].name")`."""
)
