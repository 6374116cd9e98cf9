"""What bad input raises. Not compiled: mypyc's exceptions do not pickle."""

from __future__ import annotations

import re
from json import JSONDecodeError
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing_extensions import Self

    from partialjson.core.tool_call import ToolCall


class ParseError(JSONDecodeError):
    """The input gives no value that can be trusted.

    `pos`, `lineno` and `colno` say where in the text, `path` where in the document, and `partial`
    is the value up to there. `doc` is only an excerpt that ends at `pos`: the text is not kept.
    `call` is the tool call that it broke, if any.
    """

    call: ToolCall | None = None

    def __init__(
        self,
        msg: str,
        doc: str = "",
        pos: int = 0,
        lineno: int = 1,
        colno: int = 1,
        path: tuple[str | int, ...] = (),
        partial: Any = None,
    ) -> None:
        after = f", after {doc!r}" if doc else ""
        ValueError.__init__(self, f"{msg}: line {lineno} column {colno} (char {pos}){after}")
        self.msg = msg
        self.doc = doc
        self.pos = pos
        self.lineno = lineno
        self.colno = colno
        self.path = path
        self.partial = partial

    def fault(self) -> str:
        """`msg` without its advice on our options, for a reader who has none, such as a model."""
        return re.sub(r" \(\w+=[^()]*\)|\bmax_\w+=", "", self.msg)

    def reworded(self, msg: str) -> Self:
        """The same error with another message."""
        return type(self)(msg, self.doc, self.pos, self.lineno, self.colno, self.path, self.partial)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.msg, self.doc, self.pos, self.lineno, self.colno), self.__dict__


class NoJSONError(ParseError):
    """The input holds no JSON document."""


class TruncatedError(ParseError):
    """The input stops, or leaves something out, before the document is whole."""


class AmbiguousError(ParseError):
    """The input can be read in two ways, and neither is safe to prefer."""


class LimitError(ParseError):
    """The input is past `max_depth`, `max_chars` or the limit on an integer's digits."""


class RefusalError(ParseError):
    """The model declined to answer. `refusal` holds its words."""

    refusal: str = ""


class NoFinalAnswerError(ParseError):
    """The reply ends with no final answer."""
