"""Validators that turn a whole value into its partial.

Each is the user's core schema less its validators and defaults, with partial models in place of
models and read-only containers in place of the others. So pydantic still decides what a date is,
or which member of a union fits.

Not compiled: it runs once for each schema.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from pydantic_core import SchemaValidator, core_schema, to_json

from partialjson.core.freezing import frozen_copy
from partialjson.core.values import MISSING
from partialjson.typed.partial.factory import PartialFactory
from partialjson.typed.partial.shared import SharedDict, SharedList, SharedSet
from partialjson.typed.schema import core_schemas as cs
from partialjson.typed.schema.core_schemas import ANY_SCHEMA, CoreSchema

_READ_ONLY: dict[type, type] = {list: SharedList, set: SharedSet}
_CHILDREN = ("schema", "steps", "fields", "arguments_schema")


class Converter:
    """Built when first used, since most parts of a schema grow and never need theirs."""

    def __init__(self, schema: CoreSchema, config: Any, definitions: dict[str, CoreSchema]) -> None:
        self._parts = schema, config, definitions

    @cached_property
    def to_partial(self) -> SchemaValidator:
        return self._build(_Rewriter)

    def fits(self, value: object) -> bool:
        """False only if the user's own schema is sure to refuse `value`."""
        try:
            self.checker.validate_json(to_json(value))
        except ValueError:
            return False
        return True

    @cached_property
    def checker(self) -> SchemaValidator:
        return self._build(_CheckRewriter)

    def _build(self, kind: type[_Rewriter]) -> SchemaValidator:
        schema, config, definitions = self._parts
        rewriter = kind(definitions)
        root = rewriter.rewrite(schema)
        return SchemaValidator(
            core_schema.definitions_schema(root, list(rewriter.reached.values())), config
        )


class _Rewriter:
    def __init__(self, definitions: dict[str, CoreSchema]) -> None:
        self._definitions = definitions
        self.reached: dict[str, Any] = {}

    def then(self, function: Callable[[Any], Any], schema: Any) -> Any:
        return core_schema.no_info_after_validator_function(function, schema)

    def rewrite(self, schema: CoreSchema) -> Any:
        kind = schema["type"]
        if kind in cs.PASS_TO:
            return self.rewrite(schema[cs.PASS_TO[kind]])
        if cs.is_left_to_the_end(schema):
            return self.rewrite(schema["schema"])
        if kind == "function-plain" and not cs.is_built_in(schema):
            return self.then(lambda _: MISSING, ANY_SCHEMA)  # only that function knows the value
        if kind == "any":
            return self.then(frozen_copy, ANY_SCHEMA)
        if kind in cs.CLASSES:
            return self._model(schema)
        copy = {key: schema[key] for key in schema if key not in ("ref", "serialization")}
        if kind in cs.COLLECTIONS:
            return self._collection(copy)
        if kind in cs.MAPPINGS:
            for key in ("keys_schema", "values_schema"):
                copy[key] = self.rewrite(schema.get(key, ANY_SCHEMA))
            return self.then(partial(_mapping, SharedDict), {**copy, "type": "dict"})
        if kind == "definition-ref":
            self._reach(schema["schema_ref"])
        elif kind in ("union", "tagged-union"):
            choices = self._each(cs.choices_of(schema))
            tagged = zip(schema["choices"], choices, strict=True)
            copy["choices"] = choices if kind == "union" else dict(tagged)
        elif kind == "json":
            copy.setdefault("schema", ANY_SCHEMA)
        return copy | {key: self._each(copy[key]) for key in _CHILDREN if key in copy}

    def _each(self, part: Any) -> Any:
        if isinstance(part, list):
            return [self._each(child) for child in part]
        if "type" not in part:  # a named tuple's argument
            return {**part, "schema": self.rewrite(part["schema"])}
        return self.rewrite(part)

    def _reach(self, ref: str) -> None:
        if ref not in self.reached:
            self.reached[ref] = None
            self.reached[ref] = {**self.rewrite(self._definitions[ref]), "ref": ref}

    def _collection(self, schema: CoreSchema) -> Any:
        collection = cs.COLLECTIONS[schema["type"]]
        items = self._each(schema.get("items_schema", ANY_SCHEMA))
        return self.then(
            partial(_items, _READ_ONLY.get(collection, collection)),
            {**schema, "type": collection.__name__, "items_schema": items},
        )

    def _model(self, schema: CoreSchema) -> Any:
        if schema.get("root_model"):
            return self.then(
                partial(_root, PartialFactory(schema["cls"], False)), self.rewrite(schema["schema"])
            )
        holder, fields = cs.members_of(schema)
        config = schema.get("config", {})
        extra = cs.extra_behavior(holder, config)
        members: CoreSchema = {"type": "typed-dict", "config": config, "extra_behavior": extra}
        members["fields"] = {
            name: core_schema.typed_dict_field(
                self.rewrite(field["schema"]),
                required=cs.is_required(field, holder),
                validation_alias=field.get("validation_alias"),
            )
            for name, field in fields.items()
        }
        if extra == "allow":
            members["extras_schema"] = self.rewrite(holder.get("extras_schema", ANY_SCHEMA))
        if schema["type"] == "typed-dict":
            return self.then(partial(_mapping, SharedDict), members)
        return self.then(
            partial(_mapping, PartialFactory(schema["cls"], extra == "allow").of), members
        )


class _CheckRewriter(_Rewriter):
    """Makes nothing, and lets through whatever the user's code might."""

    def then(self, function: Callable[[Any], Any], schema: Any) -> Any:
        return schema

    def rewrite(self, schema: CoreSchema) -> Any:
        if (
            cs.sees_input_first(schema)
            or cs.class_sees_input_first(schema)
            or schema.get("on_error", "raise") != "raise"
        ):
            return ANY_SCHEMA
        if callable(schema.get("discriminator")):
            return core_schema.union_schema(self._each(cs.choices_of(schema)))
        if schema["type"] in ("set", "frozenset"):  # a model's members have no hash
            return super().rewrite({**schema, "type": "list"})
        return super().rewrite(schema)


def _items(make: type, items: Any) -> Any:
    return make(takewhile(lambda item: item is not MISSING, items))


def _mapping(make: Callable[[Any], Any], members: dict[Any, Any]) -> Any:
    return make({k: v for k, v in members.items() if k is not MISSING and v is not MISSING})


def _root(factory: PartialFactory, value: object) -> object:
    return MISSING if value is MISSING else factory.around(value)
