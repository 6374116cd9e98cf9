"""An agent's tools, and what comes of calling them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, tool
from pydantic_core import to_jsonable_python

from partialjson.core.tool_call import ToolCall


class UnknownToolError(KeyError):
    """No tool has this name."""


class Toolset(dict[str, BaseTool]):
    """The tools, by name."""

    def __init__(self, tools: Iterable[BaseTool | Callable[..., Any]] = ()) -> None:
        for each in tools:
            self.add(each)

    def add(self, new: BaseTool | Callable[..., Any]) -> None:
        made = new if isinstance(new, BaseTool) else tool(new)
        if made.name in self:
            raise ValueError(f"there are two tools named {made.name!r}")
        self[made.name] = made

    def __missing__(self, name: str) -> NoReturn:
        raise UnknownToolError(f"there is no tool named {name!r}; the tools are {list(self)}")


class ToolResult:
    """`info` is the call. If it failed, `error` says why, and reading `return_value` raises it."""

    def __init__(
        self, info: ToolCall, return_value: Any = None, error: BaseException | None = None
    ) -> None:
        self.info = info
        self.error = error
        self._return_value = return_value

    @property
    def return_value(self) -> Any:
        if self.error is not None:
            raise self.error
        return self._return_value

    def to_message(self) -> ToolMessage:
        return ToolMessage(
            self._text(),
            tool_call_id=self.info.id,
            name=self.info.name,
            status="success" if self.error is None else "error",
        )

    def __repr__(self) -> str:
        return f"ToolResult({self.info!r}, {self.error or self._return_value!r})"

    def _text(self) -> str:
        if self.error is not None:
            return f"{type(self.error).__name__}: {self.error}"
        if isinstance(self._return_value, str):
            return self._return_value
        try:
            value = to_jsonable_python(self._return_value, fallback=str)
        except ValueError:  # a cycle, or bytes that are not text
            return repr(self._return_value)
        return json.dumps(value, ensure_ascii=False)


class ToolResults(list[ToolResult]):
    """In the order of the calls. `results["name"]` lists those of one tool.

    A list of just one result also has that result's `info`, `return_value` and `error`.
    """

    @property
    def info(self) -> ToolCall:
        return self._only().info

    @property
    def return_value(self) -> Any:
        return self._only().return_value

    @property
    def error(self) -> BaseException | None:
        return self._only().error

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if not self.get(key):
            raise KeyError(key)
        return self.get(key)

    def __contains__(self, key: object) -> bool:
        return bool(self.get(key)) if isinstance(key, str) else super().__contains__(key)

    def get(self, name: str) -> ToolResults:
        """The results of the tool `name`; none if it was not called."""
        return ToolResults(result for result in self if result.info.name == name)

    def _only(self) -> ToolResult:
        if len(self) != 1:
            raise ValueError(f"there are {len(self)} results, not one; index or iterate them")
        return next(iter(self))
