"""How the command fails."""

from __future__ import annotations

import re
from importlib import import_module

from partialjson.core.errors import ParseError

BAD_INPUT = 1
USAGE = 2

# A parser's message names the option that would help, as Python spells it.
_FLAGS = {
    "allow_truncated=True": "--allow-truncated",
    "extract=True": "leaving out --no-extract",
    "repair=True": "leaving out --no-repair",
    "choose='first' or 'last' picks one": "--choose picks one, and --documents prints all",
    "tool_calls() reads": "the command does not print",
    "server-sent events, not JSON": "server-sent events (--sse reads them), not JSON",
    "max_depth=": "--max-depth=",
    "max_chars=": "--max-chars=",
}


class Failure(Exception):
    """Ends the command with one message and no traceback."""

    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


def explain(error: Exception) -> str:
    if not isinstance(error, ParseError):
        return str(error) or type(error).__name__
    message = re.sub("|".join(map(re.escape, _FLAGS)), lambda option: _FLAGS[option[0]], error.msg)
    return str(error).replace(error.msg, message, 1)


def require(module: str, package: str, feature: str) -> None:
    try:
        import_module(module)
    except ImportError:
        raise Failure(f"{feature} needs {package}: pip install {package}", USAGE) from None
