"""Builds each view from a user's options. Streams, LangChain and the command start here.

The typed layer loads pydantic, so it is imported only where there is a schema.

Not compiled: it runs once for each stream.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from partialjson.core.options import Settings
from partialjson.core.paths import exact_path
from partialjson.core.values import Path
from partialjson.views.calls.call import Call
from partialjson.views.calls.tool_calls import ToolCalls
from partialjson.views.calls.tools import Tools
from partialjson.views.content import Content, ReasoningText
from partialjson.views.document import DocumentView
from partialjson.views.documents import Documents
from partialjson.views.events import Events
from partialjson.views.items import Items
from partialjson.views.patches import Patches
from partialjson.views.snapshots import Snapshots
from partialjson.views.text import Text
from partialjson.views.view import View

if TYPE_CHECKING:
    from partialjson.typed.schema.schema import Schema


def check(options: dict[str, Any]) -> None:
    """Raise for a bad option or schema, which would otherwise wait for the first chunk."""
    Settings(options)
    if options.get("schema") is not None:
        _schema(options["schema"])


def final_value(options: dict[str, Any]) -> DocumentView:
    return _guided(DocumentView(Settings(options)), options)


def snapshots(options: dict[str, Any]) -> DocumentView:
    if options.get("schema") is None:
        return Snapshots(Settings(options))
    from partialjson.typed.views import TypedSnapshots

    return TypedSnapshots(Settings(options), _schema(options["schema"]))


def events(options: dict[str, Any]) -> DocumentView:
    return _guided(Events(Settings(options)), options)


def items(
    options: dict[str, Any],
    path: object,
    schema: Any = None,
    drop: bool = False,
    on_invalid: Callable[[Any], object] | None = None,
) -> DocumentView:
    if drop and options.get("schema") is not None:
        raise ValueError(
            "drop=True keeps no document for the stream's schema to validate; "
            "pass the items' schema to items() instead"
        )
    if on_invalid is not None and not callable(on_invalid):
        raise TypeError(f"on_invalid must be callable, not {on_invalid!r}")
    if on_invalid is not None and schema is None:
        raise ValueError("on_invalid needs the items' schema: pass schema= to items()")
    view = Items(Settings(options), steps(path, options), drop)
    if schema is not None:
        from partialjson.typed.views import PartValidator

        view.convert = PartValidator(view.reader, _schema(schema), on_invalid).item
    return _guided(view, options)


def text(options: dict[str, Any], path: object) -> DocumentView:
    return _guided(Text(Settings(options), steps(path, options)), options)


def patches(options: dict[str, Any], append: bool = False) -> DocumentView:
    return _guided(Patches(Settings(options), append), options)


def documents(options: dict[str, Any]) -> DocumentView:
    view = Documents(Settings(options))
    if options.get("schema") is not None:
        from partialjson.typed.views import PartValidator

        view.convert = PartValidator(view.reader, _schema(options["schema"])).document
    return view


def content(options: dict[str, Any]) -> View:
    return Content(Settings(options))


def reasoning(options: dict[str, Any]) -> View:
    return ReasoningText(Settings(options))


def tool_calls(
    options: dict[str, Any],
    tools: object = None,
    text: object = None,
    in_text: bool = False,
    errors: str = "raise",
    may_be_text: bool = False,
) -> ToolCalls:
    if errors not in ("raise", "yield"):
        raise ValueError(f"errors must be 'raise' or 'yield', not {errors!r}")
    known = None if tools is None else Tools(tools)
    for schema in [options.get("schema")] if known is None else known.schemas.values():
        snapshots({**options, "schema": schema})  # a bad schema is no fault of a call

    def view_for(call: Call) -> View:
        return snapshots(options if known is None else {**options, "schema": known.schema(call)})

    plain = known is None and options.get("schema") is None
    path = None if text is None else exact_path(text)
    return ToolCalls(options, view_for, plain, path, bool(in_text), errors == "yield", may_be_text)


def steps(path: object, options: dict[str, Any]) -> object:
    """`path`, made to take field names and aliases. `ValueError` if the schema rules it out."""
    return path if options.get("schema") is None else _schema(options["schema"]).steps(path)


def validate(schema: Any, value: object, options: dict[str, Any], path: Path) -> Any:
    """Align and validate JSON that is already parsed, as the item at `path` would be."""
    from partialjson.typed.validate.validator import validate_parsed

    return validate_parsed(_schema(schema), value, Settings(options), path)


def keeps_values(schema: Any) -> bool:
    """Whether validation gives each single value as a snapshot shows it."""
    return _schema(schema).keeps_values


def moves_items(schema: Any) -> bool:
    """Whether validation may reorder, drop or add the items of a list."""
    return _schema(schema).moves_items


def partial_model(schema: Any) -> Any:
    """The type of the snapshots under `schema`.

    For a model or dataclass, it is a frozen pydantic model with the same fields, each `None` until
    it arrives. For `list[Model]` it is a list of those, and so on.
    """
    if isinstance(schema, dict):
        raise TypeError("a JSON Schema has no partial model: its snapshots are plain")
    from partialjson.typed.partial.models import partial_type

    return partial_type(schema)


def guide_by(view: DocumentView, schema: object, shows_snapshots: bool = False) -> None:
    """From now on, `view` sees the document as `schema` aligns it, and validates it at its end."""
    from partialjson.typed.guide import AS_JSON, AS_SNAPSHOTS, SchemaGuide

    following = AS_SNAPSHOTS if shows_snapshots else AS_JSON
    view.guide = SchemaGuide(view.reader, _schema(schema), following)


def _guided(view: DocumentView, options: dict[str, Any]) -> DocumentView:
    if options.get("schema") is not None:
        guide_by(view, options["schema"])
    return view


def _schema(given: object) -> Schema:
    return _schema_maker()(given)


@cache  # an import statement takes a microsecond each time
def _schema_maker() -> Callable[[object], Schema]:
    from partialjson.typed.validate.schemas import schema_of

    return schema_of
