"""`loads`: the whole text at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Final, TypeVar, overload

from jiter import from_json

from partialjson.core.ending import UNSTATED, Ending, ending_of
from partialjson.core.options import Settings
from partialjson.core.repair.latex import may_hold_latex
from partialjson.views.document import DocumentView

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from partialjson._options import Options

T = TypeVar("T")
Text = str | bytes | bytearray | memoryview

# jiter refuses what is deeper than this, and our own parser then takes over.
_JITER_DEPTH: Final = 201


@overload
def loads(
    text: Text, *, schema: type[T], finish_reason: str | None = None, **options: Unpack[Options]
) -> T: ...
@overload
def loads(
    text: Text, *, schema: Any = None, finish_reason: str | None = None, **options: Unpack[Options]
) -> Any: ...
def loads(text: Any, *, schema: Any = None, finish_reason: Any = None, **options: Any) -> Any:
    """The JSON document in `text`, found and mended as the options allow.

    `finish_reason` is the provider's, if known, as for `Parser.close`.
    """
    settings = Settings(options)
    settings.list_repairs = settings.on_repair is not None
    ending = UNSTATED if finish_reason is None else ending_of(finish_reason)
    is_bare = False
    if settings.parse_float is None and settings.max_depth >= _JITER_DEPTH:
        settings.read_valid = _read_valid
        is_bare = not ending.voids_reply and _is_bare(text, settings)
    if schema is not None:
        return _typed_load()(text, is_bare, schema, settings, ending)
    if is_bare:
        try:
            return _read_valid(text)
        except ValueError as error:
            if not str(error).startswith("trailing characters"):  # prose after a valid document
                settings.read_valid = None
    view = DocumentView(settings)
    view.feed(text)
    view.close(ending)
    return view.reader.shown().peek()


@cache
def _typed_load() -> Callable[[Any, bool, object, Settings, Ending], Any]:
    from partialjson.typed.loading import load  # this loads pydantic

    return load


def _is_bare(text: object, settings: Settings) -> bool:
    """Whether the text is its own document, with nothing to repair, if it is valid JSON."""
    if isinstance(text, str):
        is_bare = text.lstrip().startswith(("{", "[", '"')) and text.rstrip().endswith(
            ("}", "]", '"')
        )
    elif isinstance(text, bytes):
        is_bare = text.lstrip().startswith((b"{", b"[", b'"'))
    else:
        return False
    return (
        is_bare
        and len(text) <= settings.max_chars
        and not settings.reasoning
        and not (settings.repair and may_hold_latex(text))
    )


def _read_valid(text: str | bytes) -> Any:
    return from_json(text.encode() if isinstance(text, str) else text, allow_inf_nan=False)
