"""Our errors, as the ones that LangChain's retries and fallbacks expect."""

from __future__ import annotations

from functools import cache
from typing import Any

from langchain_core.exceptions import ModelRefusalError, OutputParserException
from langchain_core.messages import AIMessage, BaseMessage
from pydantic import ValidationError
from pydantic_core import PydanticCustomError

from partialjson.core.errors import ParseError, RefusalError
from partialjson.langchain.runtime.chunks import joined, text_of

PUBLIC_MODULE = "partialjson.langchain"
BAD_REPLY = (ParseError, ValidationError, OutputParserException)


def translate(error: Exception, chunks: list[Any], llm_output: str | None = None) -> Exception:
    """The error to raise for one of `BAD_REPLY`, met in `chunks`."""
    if isinstance(error, RefusalError):
        return _refusal(error, joined(chunks))
    return parser_error(error, text_of(chunks) if llm_output is None else llm_output)


def parser_error(cause: Exception, llm_output: str) -> Exception:
    """An `OutputParserException` that can also be caught and inspected as `cause` can."""
    if isinstance(cause, ParseError):
        error: Exception = ValueError.__new__(_both(type(cause)))  # type: ignore[arg-type]
        message = f"Invalid json output: {cause}"
    elif isinstance(cause, ValidationError):
        error = _both(ValidationError).from_exception_data(cause.title, _line_errors(cause))
        message = f"Failed to parse {cause.title} from completion {llm_output}. Got: {cause}"
    else:
        return OutputParserException(cause, llm_output=llm_output)
    stock = OutputParserException(message, llm_output=llm_output)
    error.args = stock.args
    vars(error).update({**vars(cause), **vars(stock)}, _cause=cause)
    return error


@cache
def _both(kind: type) -> Any:
    def reduce(self: Any) -> tuple[Any, ...]:
        return parser_error, (self._cause, self.llm_output)

    members = {"__module__": PUBLIC_MODULE, "__reduce__": reduce, "__str__": Exception.__str__}
    return type(kind.__name__, (kind, OutputParserException), members)


def _line_errors(cause: ValidationError) -> list[dict[str, Any]]:
    return [
        {**line, "type": PydanticCustomError(line["type"], line["msg"], line.get("ctx"))}
        for line in cause.errors()
    ]


def _refusal(error: RefusalError, reply: object) -> ModelRefusalError:
    message = reply if isinstance(reply, BaseMessage) else AIMessage(content=str(reply))
    for block in message.content_blocks:
        if block["type"] == "refusal":
            return ModelRefusalError.from_refusal(block, raw_message=message)
    return ModelRefusalError(error.msg, raw_message=message)
