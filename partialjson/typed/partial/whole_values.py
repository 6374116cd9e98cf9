"""The partial of a value that does not grow, but comes whole."""

from __future__ import annotations

from typing import Final, final

from partialjson.core.freezing import frozen_copy
from partialjson.core.options import Settings
from partialjson.core.values import MISSING
from partialjson.typed.align.aligner import Aligner
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node
from partialjson.typed.validate.with_pydantic import validate_as_json


@final
class WholeValues:
    """Gives `MISSING` for a value of the wrong type. That is raised at the end, as in any view."""

    def __init__(self, settings: Settings, has_decimals: bool) -> None:
        # The values are aligned already, but their numbers are not yet ready for pydantic.
        self._has_odd_numbers: Final = has_decimals or settings.parse_float is not None
        self._numbers: Final = Aligner(settings, has_decimals)
        self._numbers.mends = False

    def partial(self, node: Node, value: object) -> object:
        while node.kind == kinds.WRAPPER and node.factory is None and node.inner is not None:
            if value is None and node.nullable:
                return None
            node = node.inner
        if type(value) is node.as_is:
            return value
        if node.kind == kinds.ANY:
            return frozen_copy(value) if isinstance(value, (dict, list)) else value
        if node.kind == kinds.IGNORED:
            return MISSING
        is_json = True
        if self._has_odd_numbers:
            alignment = self._numbers.align(node, value)
            value, is_json = alignment.value, alignment.is_json
        validator = node.converter.to_partial
        try:
            return validate_as_json(validator, value, None, is_json)
        except Exception:
            return MISSING

    def key(self, mapping: Node, key: str) -> object:
        validator = mapping.key_converter.to_partial
        try:
            return next(iter(validate_as_json(validator, {key: None}, None, True)))
        except Exception:
            return MISSING
