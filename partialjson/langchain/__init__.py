"""Drop-in LangChain parsers, and steps that act on a reply while it is being written."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

try:
    import langchain_core  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "partialjson.langchain needs langchain-core: pip install langchain-core", name=error.name
    ) from error

from partialjson.langchain.parsers.json_parsers import JsonOutputParser, PydanticOutputParser
from partialjson.langchain.parsers.structured import structured
from partialjson.langchain.parsers.tool_parsers import (
    JsonOutputKeyToolsParser,
    JsonOutputToolsParser,
    PydanticToolsParser,
)
from partialjson.langchain.runtime.errors import parser_error
from partialjson.langchain.steps.mapping import map_step
from partialjson.langchain.steps.picking import (
    extract_country_names,
    final_answer,
    select,
    select_text,
)

if TYPE_CHECKING:
    from partialjson.langchain.agent import Agent, ChatResult, StreamResult
    from partialjson.langchain.agent.final_handler import FinalStreamingStdOutCallbackHandler
    from partialjson.langchain.agent.middleware import (
        WholeToolCallsMiddleware as WholeToolCallsMiddleware,
    )

# The middleware is left out, so that `import *` works without the `langchain` package.
__all__ = [
    "Agent",
    "ChatResult",
    "FinalStreamingStdOutCallbackHandler",
    "JsonOutputKeyToolsParser",
    "JsonOutputParser",
    "JsonOutputToolsParser",
    "PydanticOutputParser",
    "PydanticToolsParser",
    "StreamResult",
    "extract_country_names",
    "final_answer",
    "map_step",
    "parser_error",
    "select",
    "select_text",
    "structured",
]

_LOADED_ON_USE = {
    "Agent": "agent",
    "ChatResult": "agent",
    "StreamResult": "agent",
    "FinalStreamingStdOutCallbackHandler": "agent.final_handler",
    "WholeToolCallsMiddleware": "agent.middleware",
}

for _name in set(__all__) - {*_LOADED_ON_USE, "extract_country_names"}:
    globals()[_name].__module__ = __name__  # so that a pickle outlives a move

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)
