"""When an object or array only stands around the value that the schema wants."""

from __future__ import annotations

from typing import Any, Final

from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Field, Node

# What a model copies from the JSON Schema that it was shown, beside `properties`.
_SCHEMA_KEYS: Final = frozenset(
    "type title description required additionalProperties $schema $id $defs definitions".split()
)
_TYPE_NAMES: Final = "object array string integer number boolean null".split()
_PAIRS: Final = [{"key", "value"}, {"name", "value"}]
# These say that what they hold is not the answer.
_NOT_AN_ANSWER: Final = frozenset(
    """error errors exception warning warnings refusal example examples sample template
    not $not exclude excluded rejected""".split()
)


def has_field(node: Node, members: dict[str, Any]) -> bool:
    for key in members:  # noqa: SIM110 (a generator compiles to a class)
        if is_field(node, key):
            return True
    return False


def is_field(node: Node, key: str) -> bool:
    return key in node.fields or len(node.fields_meant_by(key)) > 0


def may_be_enveloped(node: Node) -> bool:
    return node.kind == kinds.FIELDS and not (
        node.is_left_alone() or node.takes_extras() or len(node.fields) == 0
    )


def list_field(node: Node) -> Field | None:
    """The field that a bare list can stand for."""
    field = node.only_field
    if field is None or node.takes_extras():
        return None
    target = field.node.target
    return field if target.kind == kinds.ARRAY and not target.is_left_alone() else None


def only_data_key(members: dict[str, Any], open_key: str | None = None) -> str | None:
    """The key of the one member that holds data. That at `open_key` is unfinished, so it may."""
    is_echo = "properties" in members and members.get("type", "object") == "object"
    found: str | None = None
    for key, value in members.items():
        is_empty = value is None or (isinstance(value, (str, list, dict)) and len(value) == 0)
        if key != open_key and (
            (is_echo and key in _SCHEMA_KEYS) or (is_empty and len(members) > 1)
        ):
            continue
        if found is not None:
            return None
        found = key
    if found is None or found.casefold() in _NOT_AN_ANSWER:
        return None
    if found == "properties":
        return None if _describes_fields(members[found]) else found
    # In `{"found": [], "missing": ["a"]}`, the empty list may be the answer.
    kind = type(members.get(found))
    for key, value in members.items():
        if type(value) is kind and key != found and key.casefold() not in _NOT_AN_ANSWER:
            return None if isinstance(value, (list, dict)) else found
    return found


def is_pair(node: Node, item: object) -> bool:
    """Whether `item` is one entry of a mapping that was written as a list of them."""
    return node.kind == kinds.MAPPING and isinstance(item, dict) and set(item) in _PAIRS


def is_filled_in_schema(node: Node, members: dict[str, Any]) -> bool:
    """Whether the fields are under `properties`, though a `title` or the like is one's key too."""
    properties = members.get("properties")
    return (
        isinstance(properties, dict)
        and not is_field(node, "properties")
        and only_data_key(members) == "properties"
        and has_field(node, properties)
    )


def _describes_fields(properties: object) -> bool:
    return isinstance(properties, dict) and any(
        [
            isinstance(part, dict)
            and (part.get("type") in _TYPE_NAMES or "$ref" in part or "anyOf" in part)
            for part in properties.values()
        ]
    )
