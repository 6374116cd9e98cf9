"""Reads a user's path under a schema. Not compiled: it runs once for each path."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches

from partialjson.core.paths import PathStep, Pattern
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import LEFT_OUT, UNKNOWN, Field, Node


def steps_under(root: Node, path: object) -> tuple[PathStep, ...]:
    """The steps of `path`, each with every key of the field that it names.

    Raises `ValueError` if no document that fits the schema has a match.
    """
    nodes = _opened([root])
    steps: list[PathStep] = []
    for step in Pattern(path).steps:
        if step.any_depth:
            for node in nodes:  # it grows as we go
                nodes += [one for one in _opened(_inside(node, None)) if one not in nodes]
        fields = [field for node in nodes for ways in node.fields.values() for field in ways]
        aliases = _aliases(step.key, fields) if isinstance(step.key, str) else ()
        found = [one for key in (step.key, *aliases) for n in nodes for one in _inside(n, key)]
        if not found:
            near = get_close_matches(str(step.key), [field.key for field in fields], 1)
            hint = f"; is {near[0]!r} meant?" if near else ""
            lacking = "members" if step.key is None else repr(step.key)
            raise ValueError(
                f"the path {path!r} can match nothing: the schema has no {lacking} there{hint}"
            )
        steps.append(PathStep(step.key, step.any_depth, aliases or step.aliases))
        nodes = _opened(found)
    return tuple(steps)


def _aliases(key: str, fields: list[Field]) -> tuple[str, ...]:
    """A name that is also another field's key stands for that key."""
    names = {field.name for field in fields if field.key == key} or {key}
    keys = [field.key for field in fields if field.name in names and not field.rest]
    taken = {key} | {field.key for field in fields if field.name not in names}
    return tuple(one for one in dict.fromkeys(keys) if one not in taken)


def _opened(nodes: Iterable[Node]) -> list[Node]:
    return list(dict.fromkeys(one for node in nodes for one in node.alternatives))


def _inside(node: Node, key: str | int | None) -> list[Node]:
    found = [UNKNOWN] if node.is_guarded or node.kind <= kinds.OPAQUE else []
    if node.kind == kinds.ARRAY and not isinstance(key, str):
        items = [*node.leading, node.inner] if key is None else [node.item(key)]
        found += [item for item in items if item is not None]
    elif node.kind in (kinds.FIELDS, kinds.MAPPING) and not isinstance(key, int):
        ways = node.fields.values() if key is None else [node.fields.get(key, [])]
        found += [UNKNOWN if field.rest else field.node for way in ways for field in way]
        if node.inner is not None and node.inner is not LEFT_OUT and key not in node.fields:
            found.append(node.inner)
    return found
