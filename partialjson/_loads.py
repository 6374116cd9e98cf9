"""`loads`: the whole text at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Final, TypeVar, overload

from jiter import from_json

from partialjson.core.ending import UNSTATED
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from partialjson._options import Options

T = TypeVar("T")
Text = str | bytes | bytearray | memoryview

# jiter refuses what is deeper than this, and our own parser then takes over.
_JITER_DEPTH: Final = 201


@overload
def loads(text: Text, *, schema: type[T], **options: Unpack[Options]) -> T: ...
@overload
def loads(text: Text, *, schema: Any = None, **options: Unpack[Options]) -> Any: ...
def loads(text: Any, *, schema: Any = None, **options: Any) -> Any:
    """The JSON document in `text`, found and mended as the options allow."""
    settings = Settings(options)
    settings.list_repairs = False
    is_bare = False
    if settings.parse_float is None and settings.max_depth >= _JITER_DEPTH:
        is_bare = not settings.reasoning and _is_bare(text, settings.max_chars)
        if not is_bare:
            settings.read_valid = _read_valid
    if schema is not None:
        return _typed_load()(text, is_bare, schema, settings)
    if is_bare:
        try:
            return _read_valid(text)
        except ValueError as error:
            if str(error).startswith("trailing characters"):  # prose after a valid document
                settings.read_valid = _read_valid
    reader = Reader(Ranking(Scan(settings), None))
    reader.feed(text)
    reader.close(UNSTATED)
    return reader.shown().peek()


@cache
def _typed_load() -> Callable[[Any, bool, object, Settings], Any]:
    from partialjson.typed.validate.loading import load  # this loads pydantic

    return load


def _is_bare(text: object, max_chars: int) -> bool:
    """Whether the text starts and ends as a document with nothing around it does."""
    if isinstance(text, str):
        return (
            len(text) <= max_chars
            and text.lstrip().startswith(("{", "[", '"'))
            and text.rstrip().endswith(("}", "]", '"'))
        )
    if isinstance(text, bytes):
        return len(text) <= max_chars and text.lstrip().startswith((b"{", b"[", b'"'))
    return False


def _read_valid(text: str | bytes) -> Any:
    return from_json(text.encode() if isinstance(text, str) else text, allow_inf_nan=False)
