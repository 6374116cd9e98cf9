"""Reading pydantic's core schemas, which say exactly how each type is validated.

Not compiled: it runs once for each schema.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from partialjson.core.model_internals import CONSTRAINTS_MODULE, RELAY_MODULES
from partialjson.typed.schema.spelling import WRAPPER_KEYS

CoreSchema = dict[str, Any]

ANY_SCHEMA: CoreSchema = {"type": "any"}
COLLECTIONS: dict[str, type] = {
    **dict.fromkeys(["list", "deque", "generator"], list),
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
}
CLASSES = frozenset(["model", "dataclass", "typed-dict"])
MAPPINGS = frozenset(["dict", "ordered-dict", "counter", "frozendict"])
# Schemas that add nothing to the one under this key, as far as JSON and partials go.
PASS_TO = {
    "definitions": "schema",
    "custom-error": "schema",
    "default": "schema",
    "json-or-python": "json_schema",
    "lax-or-strict": "lax_schema",
}
AROUND = frozenset(["function-before", "function-after", "function-wrap"])

_LENGTHS = ("min_length", "max_length", "str_min_length", "str_max_length")
_NOT_VALIDATION = ("metadata", "serialization", "json_schema_input_schema", "python_schema")


def walk(schema: CoreSchema) -> Iterator[CoreSchema]:
    """Every schema inside `schema`, itself included."""
    waiting: list[Any] = [schema]
    while waiting:
        part = waiting.pop()
        if isinstance(part, (list, tuple)):
            waiting.extend(part)
        elif isinstance(part, dict) and isinstance(part.get("type"), str):
            yield part
            waiting.extend(part[key] for key in part if key not in (*_NOT_VALIDATION, "default"))
        elif isinstance(part, dict):
            waiting.extend(part.values())


def definitions_in(schema: CoreSchema) -> dict[str, CoreSchema]:
    return {part["ref"]: part for part in walk(schema) if "ref" in part}


def runs_user_code(schema: CoreSchema) -> bool:
    """Whether validating by this one schema calls anything that could tell once from twice."""
    if schema["type"].startswith("function-"):
        return not is_built_in(schema)
    return (
        bool(schema.get("post_init") or schema.get("custom_init"))
        or callable(schema.get("discriminator"))
        or schema.get("default_factory", list) not in (list, dict, set, tuple)
    )


def is_built_in(schema: CoreSchema) -> bool:
    """Whether a function schema is pydantic's way to make a type, such as a URL or a secret."""
    function = _function(schema)
    if isinstance(function, attrgetter):  # use_enum_values
        return True
    owners = function.__mro__ if isinstance(function, type) else [function]
    modules = [getattr(owner, "__module__", None) or "" for owner in owners]
    return any(
        name.startswith(("pydantic.", "pydantic_extra_types.")) and not name.endswith(RELAY_MODULES)
        for name in modules
    )


def is_left_to_the_end(schema: CoreSchema) -> bool:
    """Whether partials do without this schema's function, and show what is inside it."""
    return schema["type"] in AROUND and (
        not is_built_in(schema)
        or getattr(_function(schema), "__module__", "") == CONSTRAINTS_MODULE
    )


def sees_input_first(schema: CoreSchema) -> bool:
    return schema["type"] in ("function-before", "function-wrap") and not is_built_in(schema)


def class_sees_input_first(schema: CoreSchema) -> bool:
    """Whether a model has an `__init__` or a `before` validator of its own."""
    return schema["type"] in ("model", "dataclass") and (
        bool(schema.get("custom_init")) or sees_input_first(schema["schema"])
    )


def may_overrule_partial(schema: CoreSchema) -> bool:
    """Whether validation may change or refuse a single value that a partial shows."""
    limits = schema if schema["type"] == "str" else schema.get("config", ())
    return (
        runs_user_code(schema)
        or is_left_to_the_end(schema)
        or any(name in limits for name in _LENGTHS)
        or schema["type"] in ("deque", "generator")
        or schema.get("on_error", "raise") != "raise"
    )


def may_move_items(schema: CoreSchema) -> bool:
    """Whether this one schema may leave an item out, or lets the user's code at a list."""
    may_be_list = (*COLLECTIONS, "any", "definition-ref", "function-plain")
    return schema.get("on_error") == "omit" or (
        runs_user_code(schema) and any(part["type"] in may_be_list for part in walk(schema))
    )


def may_hide_data(schema: CoreSchema) -> bool:
    """Whether an object can be valid though a key that it drops was meant for a field."""
    if schema["type"] not in CLASSES or schema.get("root_model"):
        return False
    holder, fields = members_of(schema)
    return not all(is_required(field, holder) for field in fields.values()) or all(
        any(path[0] in WRAPPER_KEYS for path in alias_paths(field.get("validation_alias", name)))
        or name in WRAPPER_KEYS
        for name, field in fields.items()
    )


def has_fallback(schema: CoreSchema) -> bool:
    """Whether it is a union like `Model | dict`, which takes unknown keys even if forbidden."""
    found = [one["type"] for one in choices_of(schema)] if schema["type"] == "union" else []
    return any(kind in (*MAPPINGS, "any") for kind in found) and feels_extra_setting(schema)


def feels_extra_setting(schema: CoreSchema) -> bool:
    """Whether forbidding unknown keys may change the value of a document that has none."""
    if schema["type"] == "union":
        return any(part["type"] in (*CLASSES, "definition-ref") for part in walk(schema))
    return (
        extra_behavior(schema, schema.get("config", {})) == "allow"
        or schema.get("on_error", "raise") != "raise"
    )


def members_of(schema: CoreSchema) -> tuple[CoreSchema, dict[str, CoreSchema]]:
    """The schema that holds a model's, dataclass's or TypedDict's fields, and those by name."""
    while schema["type"] not in ("model-fields", "dataclass-args", "typed-dict"):
        schema = schema["schema"]
    fields = schema["fields"]
    if isinstance(fields, list):
        fields = {
            field["name"]: field
            for field in fields
            if field.get("init", True) and not field.get("init_only") and field["name"][0] != "_"
        }
    return schema, fields


def is_required(field: CoreSchema, holder: CoreSchema) -> bool:
    has_default = field["schema"]["type"] == "default"
    return not has_default and bool(field.get("required", holder.get("total", True)))


def extra_behavior(holder: CoreSchema, config: CoreSchema) -> str:
    return str(holder.get("extra_behavior") or config.get("extra_fields_behavior") or "ignore")


def choices_of(schema: CoreSchema) -> list[CoreSchema]:
    choices = schema["choices"]
    if isinstance(choices, dict):
        return list(choices.values())
    return [choice[0] if isinstance(choice, tuple) else choice for choice in choices]


def alias_paths(alias: Any) -> list[tuple[Any, ...]]:
    """An alias is a key, a path, or a list of paths."""
    if isinstance(alias, str):
        return [(alias,)]
    return [tuple(path) for path in alias] if isinstance(alias[0], list) else [tuple(alias)]


def _function(schema: CoreSchema) -> Any:
    function = schema["function"]["function"]
    return getattr(function, "func", function)  # a functools.partial
