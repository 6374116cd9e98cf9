"""When two keys or labels differ only in how they are spelled."""

from __future__ import annotations

import re
import unicodedata
from typing import Final

# A tool call or a JSON Schema has these of its own, so around the answer they pass for its fields.
WRAPPER_KEYS: Final = ("name", "id", "type", "title", "description", "required")
_KEY_SEPARATORS: Final = re.compile(r"[\s_.-]+")
# At the edge of a label a mark means something, as in the grade "A-" or in "-1".
_LABEL_SEPARATORS: Final = re.compile(r"(?<=[^\W_])[\s_-]+(?=[^\W_])")


def folded_key(key: str) -> str:
    return _KEY_SEPARATORS.sub("", _without_case(key))


def folded_label(label: str) -> str:
    return _LABEL_SEPARATORS.sub(_keep_digits_apart, _without_case(label.strip()))


def _without_case(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _keep_digits_apart(found: re.Match[str]) -> str:
    """`1-2` is not `12`."""
    text, start, end = found.string, found.start(), found.end()
    return "_" if text[start - 1 : start].isdigit() and text[end : end + 1].isdigit() else ""
