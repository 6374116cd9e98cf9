"""Parse JSON while a language model is still writing it."""

from partialjson._loads import loads
from partialjson._options import Options
from partialjson._parser import Parser
from partialjson._stream import AsyncStream, Stream, astream, stream
from partialjson._views import partial_model
from partialjson.core.errors import (
    AmbiguousError,
    LimitError,
    NoJSONError,
    ParseError,
    RefusalError,
    TruncatedError,
)
from partialjson.core.repair.record import Repair
from partialjson.providers.errors import ProviderError
from partialjson.views.errors import NoFinalAnswerError
from partialjson.views.events import Delta, Done, Event, Reset, Start
from partialjson.views.tool_calls import ToolCall

__version__ = "0.1.0"

__all__ = [
    "AmbiguousError",
    "AsyncStream",
    "Delta",
    "Done",
    "Event",
    "LimitError",
    "NoFinalAnswerError",
    "NoJSONError",
    "Options",
    "ParseError",
    "Parser",
    "ProviderError",
    "RefusalError",
    "Repair",
    "Reset",
    "Start",
    "Stream",
    "ToolCall",
    "TruncatedError",
    "astream",
    "loads",
    "partial_model",
    "stream",
]
