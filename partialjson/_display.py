"""Text for a terminal, which must show what a model wrote and never obey it.

Not compiled: it is not hot.
"""

from __future__ import annotations

import json
import re

from partialjson.core.values import Path

# Control characters other than tab and newline, and the marks that reorder a line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """Spell control characters as JSON does, so JSON text keeps its value."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def spell_path(path: Path) -> str:
    steps = [
        f".{key}" if str(key).isidentifier() else f"[{json.dumps(key, ensure_ascii=False)}]"
        for key in path
    ]
    return "$" + "".join(steps)
