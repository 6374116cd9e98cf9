"""Every private name of pydantic that we use. A test fails when pydantic changes one.

It does not import pydantic, since the providers need it.
"""

from __future__ import annotations

from typing import Any, Final

# Where pydantic keeps its wrappers for the user's functions.
RELAY_MODULES: Final = ("_decorators_v1", "_known_annotated_metadata", "pipeline")
# This one checks constraints, and turns lists and dicts into their like.
CONSTRAINTS_MODULE: Final = "pydantic._internal._validators"

_new: Final[Any] = object.__new__


def new_model(cls: Any, values: dict[str, Any], given: object, extras: object, base: Any) -> object:
    """As `model_construct`, which takes many times as long. `values` has every field.

    It is filled in as an instance of `base`, a model class whose attributes are set plainly.
    """
    model = _new(base)
    model.__dict__ = values
    model.__pydantic_fields_set__ = given
    model.__pydantic_extra__ = extras
    model.__pydantic_private__ = None
    model.__class__ = cls
    return model


def extra_fields(model: Any) -> Any:
    """As `model_extra`, without the call of a Python property."""
    return model.__pydantic_extra__


def resolve_references(model: Any, namespace: dict[str, Any]) -> None:
    model.model_rebuild(_types_namespace=namespace)


def is_defined(model: Any) -> bool:
    return bool(model.__pydantic_complete__)


def generic_parts(annotation: Any) -> tuple[Any, Any]:
    """`Page` and `(int,)` for the model `Page[int]`; else `None` and `()`."""
    generic = getattr(annotation, "__pydantic_generic_metadata__", None)
    return (generic["origin"], generic["args"]) if generic else (None, ())


def config_of(cls: Any) -> Any:
    """A model's or dataclass's configuration."""
    return getattr(cls, "model_config", None) or getattr(cls, "__pydantic_config__", {})


def dataclass_fields(cls: Any) -> Any:
    """The `FieldInfo`s of a pydantic dataclass; none for any other."""
    return vars(cls).get("__pydantic_fields__", {})
