"""Hands a parsed value to pydantic as JSON, so that it is judged as `validate_json` judges text.

Two things stand in the way. A model may send an object or array as a string, and the numbers
that `parse_float` makes are not JSON.
"""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any, Final, final

from pydantic_core import PydanticSerializationError, to_json

from partialjson.core.ending import UNSTATED
from partialjson.core.errors import ParseError
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.scan import Scan
from partialjson.core.values import MISSING, Path, is_container, members, plain_copy
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node
from partialjson.typed.schema.places import alternatives, inside, narrowed

if TYPE_CHECKING:
    from mypy_extensions import i64

# pydantic reads nothing deeper. Given more brackets than that, it raises its own error to say so.
_PYDANTIC_DEPTH: Final = 201
_TOO_DEEP: Final = b"[" * 1000

# What a value holds, from least to most trouble.
PLAIN: Final = 0
ODD: Final = 1
DEEP: Final = 2


def may_hold_json(value: object) -> bool:
    if not isinstance(value, str) or not value:
        return False
    first = value[0] if ord(value[0]) > 32 else value.lstrip()[:1]
    return first == "{" or first == "["


def survey(value: object) -> i64:
    found: i64 = PLAIN
    level: list[object] = [value]
    depth: i64 = 0
    while level:
        depth += 1
        if depth > _PYDANTIC_DEPTH:
            return DEEP
        below: list[object] = []
        for part in level:
            if isinstance(part, dict):
                below.extend(part.values())
            elif isinstance(part, list):
                below.extend(part)
            elif may_hold_json(part) or not _is_json_scalar(part):
                found = ODD
        level = below
    return found


def validate_plain(validator: Any, value: object) -> Any:
    try:
        text = to_json(value)
    except PydanticSerializationError:  # another parser has let an unpaired surrogate through
        return validator.validate_python(plain_copy(value))
    return validator.validate_json(text)


@final
class Fitter:
    """Validates one value. `unwrapped` then has each string that was read as JSON, by its path."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.unwrapped: list[tuple[Path, str]] = []
        self._decimals: list[tuple[Any, Any]] = []  # where they are
        self._is_json = True

    def validate(self, validator: Any, root: Node, value: object) -> Any:
        holder: list[Any] = [plain_copy(value)]
        if survey(value) != DEEP:
            self._fit(holder, root)
        if survey(holder[0]) == DEEP:
            return validator.validate_json(_TOO_DEEP)
        if not self._is_json:
            return validator.validate_python(holder[0])
        for parent, key in self._decimals:  # as a JSON number, it would go through a float
            parent[key] = str(parent[key])
        return validate_plain(validator, holder[0])

    def _fit(self, holder: list[Any], root: Node) -> None:
        waiting: list[tuple[Any, Any, list[Node], Path]] = [(holder, 0, [root], ())]
        while waiting:
            parent, key, nodes, path = waiting.pop()
            value = parent[key]
            if may_hold_json(value):
                value = parent[key] = self._unwrap(value, alternatives(nodes), path)
            if is_container(value) and len(path) < _PYDANTIC_DEPTH:
                nodes = narrowed(nodes, value)
                for name, child in members(value)[::-1]:
                    if may_hold_json(child) or not _is_json_scalar(child):
                        waiting.append((value, name, inside(nodes, name), (*path, name)))
            elif not (is_container(value) or _is_json_scalar(value)):
                self._fit_number(parent, key, alternatives(nodes))

    def _unwrap(self, text: str, nodes: list[Node], path: Path) -> object:
        found = {node.kind for node in nodes}
        if not self._settings.repair or found & _TAKE_TEXT:
            return text
        if not found & (_TAKE_OBJECT if text.lstrip().startswith("{") else _TAKE_ARRAY):
            return text
        value = self._parse(text, self._settings.max_depth - len(path))
        if value is MISSING:
            return text
        self.unwrapped.append((path, text))
        return value

    def _parse(self, text: str, max_depth: i64) -> object:
        """Only valid JSON counts: mended, "[none given]" would pass for a list."""
        settings = Settings({"extract": False, "repair": False})
        settings.parse_float = self._settings.parse_float
        settings.max_chars = self._settings.max_chars
        settings.max_depth = max_depth
        reader = Reader(Ranking(Scan(settings), None))
        try:
            reader.feed(text)
            reader.close(UNSTATED)
        except ParseError:
            return MISSING
        return reader.shown().peek()

    def _fit_number(self, parent: Any, key: Any, nodes: list[Node]) -> None:
        found = {node.kind for node in nodes} - _TAKE_NO_NUMBER
        if not isinstance(parent[key], Decimal):
            self._is_json = False
        elif found == {kinds.DECIMAL}:
            self._decimals.append((parent, key))
        elif found & _KEEP_NUMBER:
            self._is_json = False
        else:
            parent[key] = float(parent[key])


_TAKE_TEXT: Final = frozenset([kinds.ANY, kinds.TEXT, kinds.OPAQUE, kinds.IGNORED])
_TAKE_OBJECT: Final = frozenset([kinds.FIELDS, kinds.MAPPING])
_TAKE_ARRAY: Final = frozenset([kinds.ARRAY])
_TAKE_NO_NUMBER: Final = frozenset([kinds.ARRAY, kinds.FIELDS, kinds.MAPPING, kinds.IGNORED])
_KEEP_NUMBER: Final = frozenset([kinds.ANY, kinds.OPAQUE, kinds.DECIMAL])


def _is_json_scalar(value: object) -> bool:
    return (
        isinstance(value, str)
        or isinstance(value, int)
        or isinstance(value, float)
        or value is None
    )
