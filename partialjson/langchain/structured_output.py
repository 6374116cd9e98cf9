"""`structured`: a model's structured output, as a stream of typed snapshots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from langchain_core.exceptions import ModelRefusalError, OutputParserException
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import message_chunk_to_message
from langchain_core.output_parsers import openai_tools
from langchain_core.runnables import Runnable, RunnableBinding, RunnableSequence
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_core.utils.pydantic import is_basemodel_subclass

from partialjson.langchain._base import OPTION_NAMES, StreamingParser
from partialjson.langchain._outputs import UNSETTLED, Snapshot, unmarked
from partialjson.langchain._pump import Pump
from partialjson.langchain._series import Series
from partialjson.langchain._step import Step
from partialjson.langchain._tape import text_of, whole
from partialjson.langchain.json_parsers import JsonOutputParser, PydanticOutputParser
from partialjson.langchain.tool_parsers import (
    JsonOutputKeyToolsParser,
    JsonOutputToolsParser,
    PydanticToolsParser,
)

_MODELS = (RunnableBinding, BaseChatModel)


def structured(
    model: BaseChatModel, schema: Any, *, include_raw: bool = False, **kwargs: Any
) -> Runnable[LanguageModelInput, Any]:
    """`model.with_structured_output(schema, **kwargs)`, which also streams snapshots.

    Our options, such as `repair`, go to the parser. A reply with no answer raises.
    """
    options = {name: kwargs.pop(name) for name in OPTION_NAMES if name in kwargs}
    stock = model.with_structured_output(schema, **kwargs)
    if not (isinstance(stock, RunnableSequence) and isinstance(stock.first, _MODELS)):
        raise TypeError(
            f"cannot tell how {type(model).__name__} asks for structured output; bind the schema "
            "yourself, and add PydanticToolsParser or PydanticOutputParser"
        )
    request: Runnable[Any, Any] = stock.first
    bound = getattr(request, "kwargs", {})
    if isinstance(bound.get("response_format"), type):
        request = request.bind(response_format=_as_json_schema(bound["response_format"]))
    as_tool = isinstance(stock.last, openai_tools.JsonOutputToolsParser) or (
        "tools" in bound and "tools" not in kwargs
    )
    return request | _Answer(_parser(schema, as_tool, options), include_raw)


def _as_json_schema(schema: Any) -> dict[str, Any]:
    """The same request. Given the class, OpenAI's SDK would parse all the text on every chunk."""
    from openai import pydantic_function_tool

    strict_schema = pydantic_function_tool(schema)["function"]["parameters"]
    json_schema = {"name": schema.__name__, "schema": strict_schema, "strict": True}
    return {"type": "json_schema", "json_schema": json_schema}


def _parser(schema: Any, as_tool: bool, options: dict[str, Any]) -> StreamingParser:
    is_model = isinstance(schema, type) and is_basemodel_subclass(schema)
    if not as_tool:
        if is_model:
            return PydanticOutputParser(pydantic_object=schema, **options)
        return JsonOutputParser(**options)
    if is_model:
        return PydanticToolsParser(tools=[schema], first_tool_only=True, **options)
    name = convert_to_openai_tool(schema)["function"]["name"]
    return JsonOutputKeyToolsParser(key_name=name, first_tool_only=True, **options)


class _Answer(Step):
    run_type = "parser"

    def __init__(self, parser: StreamingParser, include_raw: bool) -> None:
        super().__init__(parser.get_name())
        self._parser = parser
        self._include_raw = include_raw

    @property
    def OutputType(self) -> Any:
        return dict if self._include_raw else self._parser.OutputType

    def _gather(self, outputs: list[Any]) -> Any:
        last = outputs[-1] if outputs else None
        return unmarked(last) if isinstance(last, Snapshot) and last.open_path is None else last

    def _pump(self) -> Pump:
        pump = _Required(self._parser)
        return _WithRaw(pump) if self._include_raw else pump


class _Required:
    """A tool parser gives None when the model did not call the tool."""

    def __init__(self, parser: StreamingParser) -> None:
        self.chunks: list[Any] = []
        self._pump = parser.stream_pump()
        self._reads_calls = isinstance(parser, JsonOutputToolsParser)

    def push(self, item: Any) -> Iterable[Any]:
        self.chunks.append(item)
        return self._pump.push(item)

    def finish(self) -> Iterator[Any]:
        for value in self._pump.finish():
            if value is None and self._reads_calls:
                message = "The model did not call the tool that carries the structured output"
                raise OutputParserException(message, llm_output=text_of(self.chunks))
            yield value


class _WithRaw:
    """`raw` and `parsing_error` are None until the end."""

    def __init__(self, pump: _Required) -> None:
        self._pump = pump
        self._series = Series()
        self._parsed: Any = None
        self._error: Exception | None = None

    def push(self, item: Any) -> Iterable[Any]:
        if self._error is not None:
            self._pump.chunks.append(item)
        elif self._read(self._pump.push(item)):
            return self._series.add(self._state(None), UNSETTLED)
        return ()

    def finish(self) -> Iterable[Any]:
        if self._error is None:
            self._read(self._pump.finish())
        return self._series.end(self._state(message_chunk_to_message(whole(self._pump.chunks))))

    def _read(self, values: Iterable[Any]) -> bool:
        try:
            new = list(values)
        except (OutputParserException, ModelRefusalError) as error:
            self._parsed, self._error = None, error
            return False
        if new:
            self._parsed = new[-1]
        return bool(new)

    def _state(self, raw: Any) -> dict[str, Any]:
        return {"raw": raw, "parsed": self._parsed, "parsing_error": self._error}
