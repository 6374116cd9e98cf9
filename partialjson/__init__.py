"""Parse JSON while a language model is still writing it."""

from partialjson._loads import loads
from partialjson._options import Options
from partialjson._parser import Parser
from partialjson._stream import AsyncStream, Stream, astream, stream
from partialjson._views import partial_model
from partialjson.core.errors import (
    AmbiguousError,
    LimitError,
    NoFinalAnswerError,
    NoJSONError,
    ParseError,
    RefusalError,
    TruncatedError,
)
from partialjson.core.repairs import Repair
from partialjson.core.tool_call import ToolCall
from partialjson.providers.errors import ProviderError
from partialjson.providers.items import CallFragment, Finish, Reasoning
from partialjson.views.events import Delta, Done, Event, Reset, Start

__version__ = "0.2.0"

__all__ = [
    "AmbiguousError",
    "AsyncStream",
    "CallFragment",
    "Delta",
    "Done",
    "Event",
    "Finish",
    "LimitError",
    "NoFinalAnswerError",
    "NoJSONError",
    "Options",
    "ParseError",
    "Parser",
    "ProviderError",
    "Reasoning",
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

# Pickles and checkpoints name a class by its module, and only this one is sure to stay.
for _name in __all__:
    if isinstance(globals()[_name], type) or _name == "partial_model":
        globals()[_name].__module__ = __name__
