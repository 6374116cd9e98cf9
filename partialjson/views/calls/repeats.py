"""Telling arguments that are sent again from other arguments."""

from __future__ import annotations

import json
from typing import Final

from partialjson.core.errors import LimitError
from partialjson.views.calls.padding import lead_end, skip_lead

_decode: Final = json.JSONDecoder().raw_decode


def fingerprint(value: object) -> str:
    """Equal for the same JSON, however it was spelled. `==` would take `true` for 1."""
    try:
        return json.dumps(value, sort_keys=True, default=str)
    except RecursionError:
        raise LimitError("A tool call is nested too deeply to compare with its repeat") from None


def is_valid(text: str) -> bool:
    """Whether it is strict JSON, and then at most padding."""
    end = _read(text, len(text) - len(text.lstrip()))[1]
    return end > 0 and lead_end(text, end) == len(text)


def only_repeats(arguments: str, more: str) -> bool:
    """Whether `more` is only padding and the same arguments again, of which the last may be cut."""
    arguments = skip_lead(arguments).rstrip() or "{}"
    value, end = _read(arguments, 0)
    known = fingerprint(value) if end > 0 else ""
    at = lead_end(more, 0)
    while at < len(more):
        end = at + len(arguments)
        if not more.startswith(arguments, at):
            value, end = _read(more, at)
            if end == 0 or fingerprint(value) != known:
                return arguments.startswith(more[at:])
        at = lead_end(more, end)
    return True


def _read(text: str, at: int) -> tuple[object, int]:
    """The strict JSON at `at` and its end, which is 0 if there is none."""
    try:
        return _decode(text, at)
    except (ValueError, RecursionError):
        return None, 0
