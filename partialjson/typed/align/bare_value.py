"""A reply that is no JSON, but just a label of the schema, or a number with thousands commas."""

from __future__ import annotations

import json
from typing import Final, final

from partialjson.core.markup.split import CONTENT, WAS_REASONING, Splitter
from partialjson.core.options import Settings
from partialjson.core.repair.literals import JSON_CONSTANTS, is_json_number
from partialjson.typed.align.alignment import LABEL_SPELLING, NUMBER_SPELLING
from partialjson.typed.align.strings import thousands_in
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node

_EMPHASIS: Final = ("**", "__", "``", '""', "“”")
_LONGEST: Final = 500


@final
class BareValue:
    """Keeps the reply's text, less its reasoning."""

    def __init__(self, root: Node, settings: Settings) -> None:
        self._root: Final = root
        self._splitter: Final = Splitter(settings)

    def feed(self, chunk: object) -> None:
        self._splitter.feed(chunk)

    def close(self) -> tuple[str, str] | None:
        """The kind of repair and the JSON, if the text is one value less emphasis and a stop."""
        text = self._content().strip()
        text = "```" + text[7:] if text.startswith("```json") else text
        if text in JSON_CONSTANTS or _is_number(text) or (text[:1] == text[-1:] == '"'):
            return None
        while len(text) <= _LONGEST:
            nodes = self._root.alternatives
            found = [one for node in nodes for one in node.labels_meant_by(text)]
            if text in found or len(found) == 1:
                return LABEL_SPELLING, json.dumps(text if text in found else found[0])
            numbers = [thousands_in(text, node) for node in nodes if _takes_number(node)]
            if len(numbers) > 0 and None not in numbers:
                return NUMBER_SPELLING, str(numbers[0])
            if text.endswith((".", "。")) and not text.endswith(".."):
                text = text[:-1]
            elif len(text) > 2 and text[0] + text[-1] in _EMPHASIS:
                text = text[1:-1].strip()
            else:
                break
        return None

    def _content(self) -> str:
        self._splitter.close(True)
        parts: list[str] = []
        for piece in self._splitter.pieces:
            if piece.kind == WAS_REASONING:
                parts.clear()
            elif piece.kind == CONTENT:
                parts.append(piece.text)
        return "".join(parts)


def may_be_bare(root: Node) -> bool:
    return any(
        [
            (node.labels or _takes_number(node)) and not node.is_left_alone()
            for node in root.alternatives
        ]
    )


def _takes_number(node: Node) -> bool:
    return kinds.INTEGER <= node.kind <= kinds.DECIMAL


def _is_number(text: str) -> bool:
    return text != "" and is_json_number(text)
