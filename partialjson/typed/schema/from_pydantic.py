"""Turns pydantic's core schema into nodes. Not compiled: it runs once for each schema."""

from __future__ import annotations

from typing import Any

from partialjson.typed.partial.converter import Converter
from partialjson.typed.partial.factory import PartialFactory
from partialjson.typed.schema import core_schemas as cs
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.core_schemas import ANY_SCHEMA, CoreSchema
from partialjson.typed.schema.node import ANYTHING, LEFT_OUT, Field, Node

_NO_CONFIG: CoreSchema = {}
_COERCES = "coerce_numbers_to_str"
_AS_IS = {"none": type(None), "bool": bool, "int": int, "float": float}
_UNCONSTRAINED = frozenset(["type", "strict", "metadata", "serialization", "ref"])
_SCALARS = {
    **dict.fromkeys("bool date time datetime timedelta uuid complex".split(), kinds.SCALAR),
    "none": kinds.NULL,
    "int": kinds.INTEGER,
    "float": kinds.FLOAT,
    "decimal": kinds.DECIMAL,
}


def root_node(schema: CoreSchema) -> Node:
    maker = _NodeMaker(cs.definitions_in(schema))
    root = maker.node(schema, {}, False)
    for node in maker.nodes.values():
        node.link()
    return root


class _NodeMaker:
    def __init__(self, definitions: dict[str, CoreSchema]) -> None:
        self._definitions = definitions
        self.nodes: dict[tuple[int, int, bool], Node] = {}

    def node(self, schema: CoreSchema, config: CoreSchema, is_guarded: bool) -> Node:
        kind = schema["type"]
        if kind == "any":
            return ANYTHING
        if kind == "definition-ref":
            return self.node(self._definitions[schema["schema_ref"]], config, is_guarded)
        if kind in cs.PASS_TO and schema.get("on_error", "raise") == "raise":
            return self.node(schema[cs.PASS_TO[kind]], config, is_guarded)
        if cs.is_left_to_the_end(schema):
            return self.node(schema["schema"], config, is_guarded or cs.sees_input_first(schema))
        config = schema.get("config", config) or _NO_CONFIG
        key = id(schema), id(config), is_guarded
        if key not in self.nodes:
            node = self.nodes[key] = Node()
            node.is_guarded = is_guarded or cs.class_sees_input_first(schema)
            node.is_strict = bool(schema.get("strict", config.get("strict")))
            node.converter = Converter(schema, config, self._definitions)
            node.checker = None if node.is_guarded else node.converter
            self._fill(node, schema, config)
        return self.nodes[key]

    def _fill(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        kind = schema["type"]
        if kind == "nullable" or schema.get("root_model"):
            node.kind = kinds.WRAPPER
            node.nullable = kind == "nullable"
            node.factory = PartialFactory(schema["cls"], False) if kind == "model" else None
            node.inner = self.node(schema["schema"], config, node.is_guarded)
        elif kind in cs.CLASSES:
            self._fill_fields(node, schema, config)
        elif kind in cs.COLLECTIONS:
            self._fill_array(node, schema, config)
        elif kind in cs.MAPPINGS:
            self._fill_mapping(node, schema, config)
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
            node.inner = self.node(holder.get("extras_schema", ANY_SCHEMA), config, True)
        if schema is not holder:
            node.factory = PartialFactory(schema["cls"], takes_extras)
        for name, declared in fields.items():
            child = self.node(declared["schema"], config, node.is_guarded)
            paths = _paths(name, declared.get("validation_alias"), config)
            for rank, (key, *rest) in enumerate(paths):
                field = Field(name, child, key, tuple(rest), rank)
                field.all_keys = [path[0] for path in paths]
                field.is_required = cs.is_required(declared, holder)
                node.fields.setdefault(key, []).append(field)

    def _fill_array(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        items = schema.get("items_schema", ANY_SCHEMA)
        node.kind = kinds.ARRAY
        node.collection = cs.COLLECTIONS[schema["type"]]
        if not isinstance(items, list):
            node.inner = self.node(items, config, node.is_guarded)
            return
        node.leading = [self.node(item, config, node.is_guarded) for item in items]
        repeated = schema.get("variadic_item_index")
        if repeated == len(items) - 1:
            node.inner = node.leading.pop()
        elif repeated is not None:  # an item's type depends on how many follow it
            node.kind = kinds.OPAQUE

    def _fill_mapping(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        node.kind = kinds.MAPPING
        keys = self.node(schema.get("keys_schema", ANY_SCHEMA), config, node.is_guarded)
        if not (keys is ANYTHING or (keys.kind == kinds.TEXT and not keys.strips)):
            node.keys = keys
            only_keys = {"type": "dict", "keys_schema": schema["keys_schema"]}
            node.key_converter = Converter(only_keys, config, self._definitions)
        node.inner = self.node(schema.get("values_schema", ANY_SCHEMA), config, node.is_guarded)

    def _fill_union(self, node: Node, schema: CoreSchema, config: CoreSchema) -> None:
        node.kind = kinds.UNION
        node.choices = [self.node(one, config, node.is_guarded) for one in cs.choices_of(schema)]
        tag = schema.get("discriminator")
        if tag is None or callable(tag):
            return
        paths = cs.alias_paths(tag)
        if all(len(path) == 1 for path in paths):
            node.tag_keys = [path[0] for path in paths]
            tags = [getattr(one, "value", one) for one in schema["choices"]]
            node.tags = dict(zip(tags, node.choices, strict=True))


def _fill_scalar(node: Node, schema: CoreSchema, config: CoreSchema) -> None:
    def setting(name: str) -> bool:
        return bool(schema.get(name, config.get(f"str_{name}")))

    kind = schema["type"]
    if kind == "str":
        grows = not any(map(setting, ["pattern", "to_lower", "to_upper"]))
        node.kind = kinds.TEXT if grows else kinds.STRING
        node.strips = setting("strip_whitespace")
        node.as_is = str if grows and not node.strips else None
        node.coerces = bool(schema.get(_COERCES, config.get(_COERCES)))
    elif kind in ("literal", "enum") and not schema.get("missing"):
        node.kind = kinds.LABEL
        node.labels = [
            getattr(one, "value", one) for one in schema.get("expected") or schema["members"]
        ]
    elif kind in _SCALARS:
        node.kind = _SCALARS[kind]
        node.coerces = True
        node.labels = [True, False] if kind == "bool" else []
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
