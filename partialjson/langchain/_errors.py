"""Our errors, as the ones that LangChain's retries and fallbacks expect."""

from __future__ import annotations

from functools import cache
from typing import Any

import pydantic
import pydantic.v1
from langchain_core.exceptions import ModelRefusalError, OutputParserException
from langchain_core.messages import AIMessage, BaseMessage

from partialjson.core.errors import ParseError, RefusalError
from partialjson.langchain._tape import text_of, whole

INVALID = (pydantic.ValidationError, pydantic.v1.ValidationError)
BAD_REPLY = (ParseError, *INVALID)


def translate(error: Exception, chunks: list[Any], llm_output: str | None = None) -> Exception:
    """The error to raise for one of `BAD_REPLY`, met in `chunks`."""
    if isinstance(error, RefusalError):
        return _refusal(error, whole(chunks))
    text = text_of(chunks) if llm_output is None else llm_output
    if isinstance(error, ParseError):
        return parser_error(error, text)
    name = error.title if isinstance(error, pydantic.ValidationError) else error.model.__name__  # type: ignore[attr-defined]
    message = f"Failed to parse {name} from completion {text}. Got: {error}"
    return OutputParserException(message, llm_output=text)


def parser_error(cause: ParseError, llm_output: str) -> Exception:
    """An `OutputParserException` that is also of `cause`'s class, and has its attributes."""
    error: Exception = ValueError.__new__(_parser_error_type(type(cause)))
    stock = OutputParserException(f"Invalid json output: {cause}", llm_output=llm_output)
    error.args = stock.args
    vars(error).update(vars(cause), **vars(stock), _cause=cause)
    return error


@cache
def _parser_error_type(kind: type) -> Any:
    def reduce(self: Any) -> tuple[Any, ...]:
        return parser_error, (self._cause, self.llm_output)

    members = {"__module__": __package__, "__reduce__": reduce}
    return type(kind.__name__, (kind, OutputParserException), members)


def _refusal(error: RefusalError, reply: object) -> ModelRefusalError:
    message = reply if isinstance(reply, BaseMessage) else AIMessage(content=str(reply))
    for block in message.content_blocks:
        if block["type"] == "refusal":
            return ModelRefusalError.from_refusal(block, raw_message=message)
    return ModelRefusalError(error.msg, raw_message=message)
