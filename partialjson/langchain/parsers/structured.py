"""`structured`: a model's structured output, as a stream of typed snapshots."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal, TypeVar, overload

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.output_parsers import openai_tools
from langchain_core.runnables import Runnable, RunnableBinding, RunnableSequence
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_core.utils.pydantic import is_basemodel_subclass

from partialjson.langchain.parsers.answer import AnswerStep
from partialjson.langchain.parsers.base import OPTION_NAMES, StreamingParser
from partialjson.langchain.parsers.calls import CallFormat
from partialjson.langchain.parsers.json_parsers import JsonOutputParser, PydanticOutputParser
from partialjson.langchain.parsers.retrying import Retrying
from partialjson.langchain.parsers.tool_parsers import JsonOutputKeyToolsParser, PydanticToolsParser
from partialjson.langchain.runtime.internals import provider_of

T = TypeVar("T")

_MODELS = (RunnableBinding, BaseChatModel)


@overload
def structured(
    model: BaseChatModel,
    schema: type[T],
    *,
    include_raw: Literal[False] = False,
    retries: int = 0,
    **kwargs: Any,
) -> Runnable[LanguageModelInput, T]: ...
@overload
def structured(
    model: BaseChatModel, schema: Any, *, include_raw: bool = False, retries: int = 0, **kwargs: Any
) -> Runnable[LanguageModelInput, Any]: ...
def structured(
    model: BaseChatModel, schema: Any, *, include_raw: bool = False, retries: int = 0, **kwargs: Any
) -> Runnable[LanguageModelInput, Any]:
    """`model.with_structured_output(schema, **kwargs)`, which also streams snapshots.

    Our options, such as `repair`, go to the parser. A reply with no valid answer is sent back with
    its faults up to `retries` times, unless it was cut off or refused, and then raises.
    """
    if type(retries) is not int or retries < 0:
        raise ValueError(f"retries must be a whole number from 0 up, not {retries!r}")
    options = {name: kwargs.pop(name) for name in (*OPTION_NAMES, "in_text") if name in kwargs}
    stock = model.with_structured_output(schema, **kwargs)
    steps = stock.steps if isinstance(stock, RunnableSequence) else []
    places = [i for i, step in enumerate(steps) if isinstance(step, _MODELS)]
    if not places:
        raise TypeError(
            f"cannot tell how {type(model).__name__} asks for structured output; bind the schema "
            "yourself, and add PydanticToolsParser or PydanticOutputParser"
        )
    request = steps[places[0]]
    bound = getattr(request, "kwargs", {})
    if isinstance(bound.get("response_format"), type):
        request = request.bind(response_format=_as_json_schema(bound["response_format"]))
    for preparation in reversed(steps[: places[0]]):
        request = preparation | request
    as_tool = isinstance(steps[-1], openai_tools.JsonOutputToolsParser) or (
        "tools" in bound and "tools" not in kwargs
    )
    parser = _tool_parser(schema, options) if as_tool else _text_parser(schema, options)
    # Claude may draft its JSON before it uses a server's tool.
    last_block = not as_tool and "anthropic" in provider_of(model)
    answer = AnswerStep(parser, include_raw, last_block)
    return Retrying(request, answer, retries) if retries else request | answer


def _as_json_schema(schema: Any) -> dict[str, Any]:
    """The same request. Given the class, OpenAI's SDK would parse all the text on every chunk."""
    from openai import pydantic_function_tool  # the model has loaded it

    strict_schema = pydantic_function_tool(schema)["function"]["parameters"]
    json_schema = {"name": schema.__name__, "schema": strict_schema, "strict": True}
    return {"type": "json_schema", "json_schema": json_schema}


def _text_parser(schema: Any, options: dict[str, Any]) -> StreamingParser:
    options.pop("in_text", None)
    checked = _schema_to_check(schema)
    if checked is None:
        return JsonOutputParser(**options)
    return PydanticOutputParser(pydantic_object=checked, **options)


def _tool_parser(schema: Any, options: dict[str, Any]) -> StreamingParser:
    checked = _schema_to_check(schema)
    if isinstance(checked, type):
        return PydanticToolsParser(tools=[checked], first_tool_only=True, **options)
    name = convert_to_openai_tool(schema)["function"]["name"]
    return _ToolParser(key_name=name, first_tool_only=True, json_schema=checked, **options)


def _schema_to_check(schema: Any) -> Any:
    """A pydantic model, the JSON Schema in any of the dicts that LangChain takes, or None."""
    if not isinstance(schema, dict):
        return schema if isinstance(schema, type) and is_basemodel_subclass(schema) else None
    for key in ("function", "json_schema", "toolSpec", "inputSchema", "json"):
        schema = schema.get(key, schema)
    inner = (schema[key] for key in ("parameters", "input_schema", "schema") if key in schema)
    return next(inner, schema)


class _ToolParser(JsonOutputKeyToolsParser):
    name: str | None = JsonOutputKeyToolsParser.__name__
    json_schema: dict[str, Any] | None = None

    def _format(self) -> CallFormat:
        schemas = None if self.json_schema is None else {self.key_name: self.json_schema}
        return replace(super()._format(), schemas=schemas)
