"""Builds each view from a user's options. Streams, LangChain and the command start here.

The typed layer loads pydantic, so it is imported only where there is a schema.

Not compiled: it runs once for each stream.
"""

from __future__ import annotations

from typing import Any

from partialjson.core.options import Settings
from partialjson.core.paths import exact_path
from partialjson.views.calls.call import Call
from partialjson.views.calls.tool_calls import ToolCalls
from partialjson.views.calls.tools import Tools
from partialjson.views.content import Content, Reasoning
from partialjson.views.document import DocumentView
from partialjson.views.documents import Documents
from partialjson.views.events import Events
from partialjson.views.items import Items
from partialjson.views.patches import Patches
from partialjson.views.snapshots import Snapshots
from partialjson.views.text import Text
from partialjson.views.view import View


def final_value(options: dict[str, Any]) -> View:
    return _validated(DocumentView(Settings(options)), options)


def snapshots(options: dict[str, Any]) -> View:
    if options.get("schema") is None:
        return Snapshots(Settings(options))
    from partialjson.typed.views import TypedSnapshots

    return TypedSnapshots(Settings(options), options["schema"])


def events(options: dict[str, Any]) -> View:
    return _validated(Events(Settings(options)), options)


def items(options: dict[str, Any], path: object, schema: Any = None, drop: bool = False) -> View:
    if drop and options.get("schema") is not None:
        raise ValueError(
            "drop=True keeps no document for the stream's schema to validate; "
            "pass the items' schema to items() instead"
        )
    if schema is None:
        return _validated(Items(Settings(options), path, drop), options)
    from partialjson.typed.views import TypedItems

    return _validated(TypedItems(Settings(options), path, schema, drop), options)


def text(options: dict[str, Any], path: object) -> View:
    return _validated(Text(Settings(options), path), options)


def patches(options: dict[str, Any], append: bool = False) -> View:
    return _validated(Patches(Settings(options), append), options)


def documents(options: dict[str, Any]) -> View:
    if options.get("schema") is None:
        return Documents(Settings(options))
    from partialjson.typed.views import TypedDocuments

    return TypedDocuments(Settings(options), options["schema"])


def content(options: dict[str, Any]) -> View:
    return Content(Settings(options))


def reasoning(options: dict[str, Any]) -> View:
    return Reasoning(Settings(options))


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


def validate(schema: Any, value: object, options: dict[str, Any] | None = None) -> Any:
    """Validate JSON that is already parsed, as a document or an item under `schema` would be."""
    from partialjson.typed.validate.validator import Judge

    return Judge(schema, Settings(options or {})).judge(value).result()


def partial_model(schema: Any) -> Any:
    """The type of the snapshots under `schema`.

    For a model or dataclass, it is a frozen pydantic model with the same fields, each `None` until
    it arrives. For `list[Model]` it is a list of those, and so on.
    """
    from partialjson.typed.partial.models import partial_type

    return partial_type(schema)


def _validated(view: DocumentView, options: dict[str, Any]) -> View:
    if options.get("schema") is None:
        return view
    from partialjson.typed.views import Validated

    return Validated(view, options["schema"])
