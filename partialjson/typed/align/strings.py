"""What a string may stand for, where the schema wants something else."""

from __future__ import annotations

import re
from typing import Final

from partialjson.core.ending import UNSTATED
from partialjson.core.errors import ParseError
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import MAX_DIGITS, Settings
from partialjson.core.reader import Reader
from partialjson.core.repair.literals import is_json_number
from partialjson.core.scan import Scan
from partialjson.core.values import is_container
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node

_THOUSANDS: Final = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_SEVERAL: Final = re.compile(r'[,;|\n\r\t•、，；،]|\s[/+&]\s|^\s*(?:[-*]|1[.)])\s|</\w+>\s*<\w|" "')
_NOTHING: Final = re.compile(
    r"(?i)|-|none|null|nil|n/a|nothing|empty|undefined|unknown"
    r"|not (?:applicable|available|found|given|mentioned|provided|specified)"
)
_NEXT_TAG: Final = re.compile(r"<\w")


def number_in(text: str, node: Node) -> str | None:
    """The JSON number that `text` spells, unless `node` reads the text as it is."""
    text = text.strip()
    if len(text) > MAX_DIGITS:
        return None
    if "," in text:
        return thousands_in(text, node)
    return text if text != "" and not node.coerces and is_json_number(text) else None


def thousands_in(text: str, node: Node) -> str | None:
    # In much of the world "12,400" is twelve and a bit, which only an integer rules out.
    is_clear = node.kind == kinds.INTEGER or "." in text or text.count(",") > 1
    return text.replace(",", "") if is_clear and _THOUSANDS.fullmatch(text) else None


def is_one_item(text: str) -> bool:
    """Whether `text` is neither several items, nor a word for none, nor JSON."""
    return not (
        _SEVERAL.search(text) or _NOTHING.fullmatch(text.strip(" .")) or starts_as_json(text)
    )


def starts_as_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "[", "```", '"{', '"['))


def read_encoded(text: str, outer: Settings, max_depth: int) -> Reader | None:
    """A closed reader whose document is the object or array in `text`, if it clearly has one."""
    if "{" not in text and "[" not in text:
        return None
    reader = _read(text, outer, max_depth, False)
    is_alone = reader is not None or text.lstrip().startswith("```")
    if reader is None and outer.extract:
        reader = _read(text, outer, max_depth, True)
    # What a tag holds after the value, or another value, is data that would be lost.
    if reader is None or _NEXT_TAG.search(text, max(text.rfind("]"), text.rfind("}"))):
        return None
    value = reader.shown().peek()
    for repair in reader.repairs():
        if repair.kind == "discarded_document":
            return None
        # With its words put in quotes, "[none given]" would pass for a list.
        if repair.kind == "unquoted_value" and not any([type(key) is str for key in repair.path]):
            return None
    if isinstance(value, list) and not is_alone:  # "[1] Smith" has a footnote, and no list
        return reader if any([is_container(item) for item in value]) else None
    return reader if is_container(value) or (is_alone and isinstance(value, str)) else None


def _read(text: str, outer: Settings, max_depth: int, extracts: bool) -> Reader | None:
    settings = Settings({"extract": extracts, "reasoning": outer.reasoning})
    settings.parse_float = outer.parse_float
    settings.max_chars = outer.max_chars
    settings.max_depth = max_depth
    settings.keeps_spelling = True
    reader = Reader(Ranking(Scan(settings), None))
    try:
        reader.feed(text)
        reader.close(UNSTATED)
    except ParseError:
        return None
    return reader
