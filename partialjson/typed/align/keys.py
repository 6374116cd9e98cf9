"""What both aligners ask about a member's key."""

from __future__ import annotations

from typing import Any

from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Field, Node


def is_given(field: Field, members: dict[str, Any]) -> bool:
    for key in field.all_keys:  # noqa: SIM110 (a generator compiles to a class)
        if key in members:
            return True
    return False


def may_read_object(node: Node, members: dict[str, Any]) -> bool:
    """False if `node` takes no object, or these members lack a field that it requires."""
    if node.kind != kinds.FIELDS or node.is_guarded:
        return node.kind <= kinds.IGNORED or node.kind >= kinds.ARRAY or node.is_guarded
    lacking = node.required.copy()
    for key in members:
        for field in node.fields.get(key) or node.fields_meant_by(key):
            lacking.discard(field.name)
    return len(lacking) == 0


def wants_default(field: Field) -> bool:
    """Whether `null` for this field can only mean its default."""
    node = field.node
    return not (
        field.is_required
        or field.rest
        or node.nullable
        or node.target.is_left_alone()
        or node.target.labels_meant_by("none")
        or node.fits(None)
    )


def label_key(node: Node, key: str) -> str:
    """A mapping's key, as the label that it spells if the keys are labels."""
    keys = node.keys
    if keys is None or keys.kind != kinds.LABEL or keys.is_left_alone():
        return key
    meant = keys.labels_meant_by(key)
    return str(meant[0]) if len(meant) == 1 and isinstance(meant[0], str) else key
