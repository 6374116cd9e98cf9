"""Which nodes may stand at a place in a document. In a union, several may."""

from __future__ import annotations

from typing import Any, Final

from partialjson.core.values import Path
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import ANYTHING, LEFT_OUT, Node

_UNKNOWN: Final = Node(kinds.OPAQUE)


def alternatives(nodes: list[Node]) -> list[Node]:
    """The same nodes, with unions and wrappers opened."""
    seen: list[Node] = []
    found: list[Node] = []
    waiting = nodes.copy()
    while waiting:
        node = waiting.pop()
        if node in seen:
            continue
        seen.append(node)
        if node.guarded:
            found.append(_UNKNOWN)
        elif node.kind == kinds.WRAPPER and node.inner is not None:
            waiting.append(node.inner)
        elif node.choices:
            waiting.extend(node.choices)
        else:
            found.append(node)
    return found


def narrowed(nodes: list[Node], container: object) -> list[Node]:
    """The alternatives that `container` does not plainly rule out."""
    if not isinstance(container, dict):
        return alternatives(nodes)
    found = alternatives([_by_tag(node, container) for node in nodes])
    return [node for node in found if _has_required(node, container)] or found


def inside(nodes: list[Node], key: Any) -> list[Node]:
    """What may stand at `key` in a container that is one of these alternatives."""
    found: list[Node] = []
    for node in nodes:
        kind = node.kind
        if kind == kinds.ANY or kind == kinds.OPAQUE or kind == kinds.IGNORED:
            found.append(node)
        elif kind == kinds.ARRAY and isinstance(key, int):
            found.append(node.item(key) or LEFT_OUT)
        elif kind == kinds.FIELDS and key in node.fields:
            found.extend([_UNKNOWN if field.rest else field.node for field in node.fields[key]])
        elif (kind == kinds.FIELDS or kind == kinds.MAPPING) and isinstance(key, str):
            found.append(node.inner or ANYTHING)
    return found


def takes_any_text(root: Node, document: Any, path: Path) -> bool:
    """Whether a string at `path` is only text, so that its start is worth having."""
    nodes = [root]
    for key in path:
        nodes = inside(narrowed(nodes, document), key)
        document = document[key]
    return all([_is_text(node) for node in alternatives(nodes)])


def tagged_choice(node: Node, members: dict[str, Any]) -> Node | None:
    for key in node.tag_keys:
        if key in members:
            tag = members[key]
            return node.tags.get(tag) if isinstance(tag, (str, int)) else None
    return None


def _is_text(node: Node) -> bool:
    return node.kind == kinds.TEXT or node.kind == kinds.ANY or node.kind == kinds.IGNORED


def _by_tag(node: Node, members: dict[str, Any]) -> Node:
    while not node.guarded:
        inner = node.inner if node.kind == kinds.WRAPPER else tagged_choice(node, members)
        if inner is None:
            break
        node = inner
    return node


def _has_required(node: Node, members: dict[str, Any]) -> bool:
    return all([any([key in members for key in keys]) for keys in node.required])
