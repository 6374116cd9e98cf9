"""The steps that pick something out of a reply: `select`, `select_text` and `final_answer`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, overload

from langchain_core.runnables import Runnable

from partialjson import _views
from partialjson.core.values import Path
from partialjson.langchain._after_parser import SnapshotMatches, SnapshotText
from partialjson.langchain._outputs import Patch
from partialjson.langchain._pump import Lazy, Pump, ViewPump
from partialjson.langchain._step import Step
from partialjson.langchain._tape import is_chunk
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
    return _ViewStep("select", view, partial(SnapshotMatches, path, schema))


def select_text(path: str | Path, **options: Unpack[Options]) -> Runnable[Any, str]:
    """The decoded text of the string at `path`, as it arrives. `invoke` gives all of it."""
    view = partial(_views.text, dict(options), path)
    return _TextStep("select_text", view, partial(SnapshotText, path))


def final_answer(
    prefix: str = "Final Answer:", *, stream_prefix: bool = False, **options: Unpack[Options]
) -> Runnable[Any, str]:
    """Only an agent's final answer, as it arrives. Raises if the reply has none."""
    view = partial(FinalAnswer, dict(options), prefix, stream_prefix)
    return _TextStep("final_answer", view, None)


class _ViewStep(Step):
    """Its first input tells whether it follows a model or a parser."""

    def __init__(
        self, name: str, view: Callable[[], View], after_parser: Callable[[], Pump] | None
    ) -> None:
        super().__init__(name)
        view()  # a bad path or option is refused here, not at the first chunk
        self._view = view
        self._after_parser = after_parser

    def _pump(self) -> Pump:
        return Lazy(self._pump_for)

    def _pump_for(self, first: Any) -> Pump:
        if isinstance(first, Patch):
            raise TypeError(f"{self.name} cannot read patches: leave `diff` off in the parser")
        if self._after_parser is None or is_chunk(first):
            return ViewPump(self._view())
        return self._after_parser()


class _TextStep(_ViewStep):
    @property
    def OutputType(self) -> type[str]:
        return str

    def _gather(self, outputs: list[Any]) -> str:
        return "".join(outputs)


extract_country_names = select("countries[*].name")
extract_country_names.name = "extract_country_names"
