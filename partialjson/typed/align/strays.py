"""Data that validation would drop, though it may have been meant for a field."""

from __future__ import annotations

import re
from typing import Any, Final, final

from partialjson.core.values import Path, is_container
from partialjson.typed.align.keys import is_given
from partialjson.typed.align.strings import starts_as_json
from partialjson.typed.schema.node import Field, Node
from partialjson.typed.schema.spelling import WRAPPER_KEYS

# Where a tool call or a JSON Schema has its contents.
_CONTENTS: Final = frozenset("arguments args parameters input function properties".split())
_ENCODED_KEY: Final = re.compile(r"""["']([^"']+)["']\s*:""")


@final
class Stray:
    """The member at `key` of an object of `node`'s. With no key, it is all the members."""

    def __init__(self, path: Path, node: Node, key: str | None, members: object) -> None:
        self.path: Final = path
        self.node: Final = node
        self.key: Final = key
        self.members: Final = members

    def under(self, path: Path) -> Stray:
        return Stray(path + self.path, self.node, self.key, self.members)

    def message(self) -> str:
        fault = "No key is a field"
        if self.key is not None:
            fault = f"The key {self.key!r} is no field, but may hold the value of one"
        return f"{fault}; the fields are {', '.join(self.node.fields)}"


def stray_key(node: Node, members: dict[str, Any], every_field: bool = False) -> str | None:
    """A key that is no field, and that names or holds one which is left to its default."""
    for key, member in members.items():
        if member is None or key in node.fields:
            continue
        meant = _fields_for(node, key)
        if is_container(member) or (isinstance(member, str) and starts_as_json(member)):
            inside = [field for one in _keys_in(member) for field in _fields_for(node, one)]
            if len(inside) > 0 and (every_field or _is_wrapper(node, members, key)):
                return key
            meant = meant + inside
            if key in _CONTENTS:  # one word for them stands for another
                meant += [field for one in _CONTENTS for field in node.fields.get(one, [])]
        for field in meant:
            if not (field.is_required or is_given(field, members)):
                return key
    return None


def _fields_for(node: Node, key: str) -> list[Field]:
    return node.fields_meant_by(key) or node.fields_named_by(key)


def _is_wrapper(node: Node, members: dict[str, Any], key: str) -> bool:
    """Whether all that passes for a field is a tool call's or a schema's own, such as `name`."""
    return key in _CONTENTS and all([one in WRAPPER_KEYS for one in members if one in node.fields])


def _keys_in(value: object) -> list[str]:
    """Those that have a value, at any depth."""
    keys: list[str] = []
    parts = [value]
    for part in parts:  # it grows as we go
        if isinstance(part, dict):
            keys += [key for key, member in part.items() if member is not None]
            parts.extend(part.values())
        elif isinstance(part, list):
            parts.extend(part)
        elif isinstance(part, str) and starts_as_json(part):
            keys += _ENCODED_KEY.findall(part)
    return keys
