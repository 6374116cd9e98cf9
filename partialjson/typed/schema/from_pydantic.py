"""Turns a core schema into nodes. Not compiled: it runs once for each schema."""

from __future__ import annotations

from typing import Any

from partialjson.typed.partial.converter import WholeValidator
from partialjson.typed.partial.factory import Shape
from partialjson.typed.schema import core_schemas as cs
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.core_schemas import ANY_SCHEMA, CoreSchema
from partialjson.typed.schema.node import ANYTHING, LEFT_OUT, Field, Node
from partialjson.typed.validate.fit import may_hold_json

_AS_IS = {"none": type(None), "bool": bool, "int": int, "float": float}
_UNCONSTRAINED = frozenset(["type", "strict", "metadata", "serialization", "ref"])
_SCALARS = frozenset([*_AS_IS, "date", "time", "datetime", "timedelta", "uuid", "complex"])


def plan(schema: CoreSchema) -> Node:
    definitions = {part["ref"]: part for part in cs.walk(schema) if "ref" in part}
    return _Planner(definitions).node(schema, {})


class _Planner:
    def __init__(self, definitions: dict[str, CoreSchema]) -> None:
        self._definitions = definitions
        self._nodes: dict[tuple[int, int], Node] = {}

    def node(self, schema: CoreSchema, config: CoreSchema) -> Node:
        kind = schema["type"]
        if kind == "any":
            return ANYTHING
        if kind == "definition-ref":
            return self.node(self._definitions[schema["schema_ref"]], config)
        if kind in cs.PASS_TO and schema.get("on_error", "raise") == "raise":
            return self.node(schema[cs.PASS_TO[kind]], config)
        if cs.is_left_to_the_end(schema) and not cs.sees_input_first(schema):
            return self.node(schema["schema"], config)
        config = schema.get("config", config)
        key = id(schema), id(config)
        if key not in self._nodes:
            node = self._nodes[key] = Node()
            node.validator = WholeValidator(schema, config, self._definitions)
            self._fill(node, schema, config)
        return self._nodes[key]

    def _fill(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        kind = schema["type"]
        if kind == "nullable" or schema.get("root_model") or cs.sees_input_first(schema):
            node.kind = kinds.WRAPPER
            node.nullable = kind == "nullable"
            node.guarded = cs.sees_input_first(schema) or bool(schema.get("custom_init"))
            node.shape = Shape(schema["cls"], False) if kind == "model" else None
            node.inner = self.node(schema["schema"], config)
        elif kind in ("model", "dataclass", "typed-dict"):
            self._fill_fields(node, schema, config)
        elif kind in cs.COLLECTIONS:
            self._fill_array(node, schema, config)
        elif kind in cs.MAPPINGS:
            node.kind = kinds.MAPPING
            keys = self.node(schema.get("keys_schema", ANY_SCHEMA), config)
            if not (keys is ANYTHING or (keys.kind == kinds.TEXT and not keys.strips)):
                only_keys = {"type": "dict", "keys_schema": schema["keys_schema"]}
                node.keys = Node()
                node.keys.validator = WholeValidator(only_keys, config, self._definitions)
            node.inner = self.node(schema.get("values_schema", ANY_SCHEMA), config)
        elif kind in ("union", "tagged-union"):
            self._fill_union(node, schema, config)
        else:
            _fill_scalar(node, schema, config)

    def _fill_fields(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        holder, fields = cs.members_of(schema)
        takes_extras = cs.extra_behavior(holder, config) == "allow"
        node.kind = kinds.FIELDS
        node.inner = LEFT_OUT
        if takes_extras:
            node.inner = self.node(holder.get("extras_schema", ANY_SCHEMA), config)
        if schema is not holder:
            node.shape = Shape(schema["cls"], takes_extras)
            node.guarded = bool(schema.get("custom_init")) or schema["schema"] is not holder
        for name, field in fields.items():
            child = self.node(field["schema"], config)
            paths = _paths(name, field.get("validation_alias"), config)
            for rank, (key, *rest) in enumerate(paths):
                node.fields.setdefault(key, []).append(Field(name, child, tuple(rest), rank))
            if cs.is_required(field, holder):
                node.required.append([path[0] for path in paths])

    def _fill_array(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        items = schema.get("items_schema", ANY_SCHEMA)
        node.kind = kinds.ARRAY
        node.collection = cs.COLLECTIONS[schema["type"]]
        if not isinstance(items, list):
            node.inner = self.node(items, config)
            return
        node.leading = [self.node(item, config) for item in items]
        repeated = schema.get("variadic_item_index")
        if repeated == len(items) - 1:
            node.inner = node.leading.pop()
        elif repeated is not None:  # an item's type depends on how many follow it
            node.kind = kinds.OPAQUE

    def _fill_union(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        node.kind = kinds.UNION
        choices = [self.node(choice, config) for choice in cs.choices_of(schema)]
        node.choices = list(dict.fromkeys(choices))
        tag = schema.get("discriminator")
        if tag is None or callable(tag):
            return
        paths = cs.alias_paths(tag)
        if all(len(path) == 1 for path in paths):
            node.kind = kinds.TAGGED
            node.tag_keys = [path[0] for path in paths]
            node.tags = dict(zip(schema["choices"], choices, strict=True))


def _fill_scalar(node: Node, schema: CoreSchema, config: CoreSchema) -> None:
    def setting(name: str) -> bool:
        return bool(schema.get(name, config.get(f"str_{name}")))

    kind = schema["type"]
    if kind == "str" and not any(map(setting, ["pattern", "to_lower", "to_upper"])):
        node.kind = kinds.TEXT
        node.strips = setting("strip_whitespace")
        node.as_is = None if node.strips else str
    elif kind == "decimal":
        node.kind = kinds.DECIMAL
    elif kind in ("literal", "enum"):
        values = [getattr(one, "value", one) for one in schema.get("expected") or schema["members"]]
        if not (schema.get("missing") or any(map(may_hold_json, values))):
            node.kind = kinds.SCALAR
    elif kind in _SCALARS:
        node.kind = kinds.SCALAR
        if schema.keys() <= _UNCONSTRAINED and config.get("allow_inf_nan", True):
            node.as_is = _AS_IS.get(kind)


def _paths(name: str, alias: Any, config: CoreSchema) -> list[tuple[Any, ...]]:
    """Where pydantic looks for a field, in the order that it does."""
    if alias is None:
        return [(name,)]
    paths = cs.alias_paths(alias) if config.get("validate_by_alias", True) else []
    if config.get("validate_by_name"):
        paths.append((name,))
    return list(dict.fromkeys(paths))
