"""Makes the partial model of each of the user's models.

Not compiled: it runs once for each schema.
"""

from __future__ import annotations

import dataclasses
import warnings
from collections import abc
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from operator import getitem
from pkgutil import resolve_name
from threading import RLock
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    ForwardRef,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)
from uuid import UUID
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    EncodedBytes,
    EncodedStr,
    Field,
    IPvAnyAddress,
    RootModel,
    create_model,
)
from pydantic.fields import FieldInfo
from typing_extensions import is_typeddict

from partialjson.core import model_internals as internals

_SCALARS = (
    *(NoneType, bool, int, float, str, bytes, Decimal, Fraction, UUID, IPvAnyAddress),
    *(date, datetime, time, timedelta, ZoneInfo),
)
# The settings that bear on what a partial holds and how it is dumped.
_KEPT_CONFIG = ("serialize_by_alias", "ser_json_", "val_json_", "use_enum_values")

_made: WeakValueDictionary[type, type[Partial]] = WeakValueDictionary()
_lock = RLock()


class Partial(BaseModel):
    model_config = ConfigDict(
        frozen=True, protected_namespaces=(), validate_by_name=True, defer_build=True
    )
    __partial_of__: ClassVar[type]

    def __eq__(self, other: object) -> bool:
        """A field that has arrived as null differs from one that has not arrived."""
        if not isinstance(other, Partial):
            return NotImplemented
        return self.model_fields_set == other.model_fields_set and super().__eq__(other)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __reduce__(self) -> tuple[Any, ...]:
        # No other process can look this class up, but it can make it again from the user's.
        cls = _Call(resolve_name("partialjson:partial_model"), _picklable(self.__partial_of__))
        return object.__new__, (cls,), self.__getstate__()


class _Call:
    """Pickles as the result of a call."""

    def __init__(self, function: Any, *args: Any) -> None:
        self._parts = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._parts


def _picklable(annotation: Any) -> Any:
    """A generic model's subclasses have no name to be found by."""
    origin, args = internals.generic_parts(annotation)
    return _Call(getitem, origin, tuple(map(_picklable, args))) if origin else annotation


def partials_made() -> list[type[Partial]]:
    with _lock:
        return list(_made.values())


def partial_type(schema: Any) -> Any:
    with _lock:
        maker = _Maker()
        maker.loosen(schema)
        maker.link()
        return maker.loosen(schema)


class _Maker:
    """Models may refer to each other in a ring, so they are made first and linked afterwards."""

    def __init__(self) -> None:
        self._started: set[type] = set()
        self._unlinked: dict[str, type[Partial]] = {}
        self._found: list[type[Partial]] = []  # held, or the collector may take one midway

    def loosen(self, annotation: Any) -> Any:
        """The type of the partials of `annotation`, or `Any` where pydantic alone knows."""
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._annotated(args[0], args[1:])
        if origin is Literal or annotation is ... or annotation in _SCALARS:
            return annotation
        if origin is Union or origin is UnionType:
            return Union[tuple(map(self.loosen, args))]  # noqa: UP007
        cls = origin or annotation
        if not isinstance(cls, type):
            return Any
        if issubclass(cls, BaseModel) or dataclasses.is_dataclass(cls):
            return self._partial(cls)
        if issubclass(cls, Enum):
            return cls
        if is_typeddict(cls):
            return dict[str, Any]
        if cls.__module__ not in ("builtins", "collections", "collections.abc"):
            return Any
        return self._container(cls, tuple(map(self.loosen, args)))

    def link(self) -> None:
        for partial in self._unlinked.values():
            internals.resolve_references(partial, self._unlinked)
            partial.__module__ = "partialjson.partials"  # where a checkpoint looks it up
        _made.update({partial.__partial_of__: partial for partial in self._unlinked.values()})

    def _container(self, cls: type, args: tuple[Any, ...]) -> Any:
        kind: Any = cls
        if issubclass(cls, abc.Mapping):
            kind, args = dict, (*args, Any, Any)[:2]
        elif cls in (abc.Set, abc.MutableSet):
            kind = frozenset if cls is abc.Set else set
        elif cls is tuple and args and args[-1] is not ...:  # it has any length while it grows
            args = (Union[args], ...)  # noqa: UP007
        elif cls not in (tuple, set, frozenset):
            if not issubclass(cls, abc.Iterable):
                return Any
            kind, args = list, args[:1]
        return kind[args] if args else kind

    def _annotated(self, annotation: Any, metadata: abc.Iterable[object]) -> Any:
        loose = self.loosen(annotation)
        for note in metadata:
            if isinstance(note, (EncodedBytes, EncodedStr)):
                loose = Annotated[loose, note]
        return loose

    def _partial(self, model: type) -> Any:
        known = _made.get(model)
        if known is not None:
            self._found.append(known)
            return known
        link = f"Partial{id(model)}"
        if model not in self._started:
            self._started.add(model)
            self._unlinked[link] = self._create(model)
        return ForwardRef(link)

    def _create(self, model: type) -> type[Partial]:
        config = internals.config_of(model)
        settings = {name: config[name] for name in config if name.startswith(_KEPT_CONFIG)}
        if config.get("extra") == "allow":
            settings["extra"] = "allow"
        fields: dict[str, Any] = {
            name: (Union[self._annotated(info.annotation, info.metadata), None], _optional(info))  # noqa: UP007
            for name, info in _fields(model).items()
        }
        bases: Any = (Partial, RootModel) if issubclass(model, RootModel) else Partial
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Field name .* shadows")  # as in the user's model
            partial: type[Partial] = create_model(
                f"Partial{model.__name__}",
                __base__=bases,
                __module__=__name__,
                __cls_kwargs__=settings,
                **fields,
            )
        partial.__partial_of__ = model
        return partial


def _fields(model: Any) -> dict[str, FieldInfo]:
    if issubclass(model, BaseModel):
        if not internals.is_defined(model):
            model.model_rebuild(raise_errors=False)
        return dict(model.model_fields)
    try:
        hints = get_type_hints(model, include_extras=True)
    except NameError:  # a class that is local to some function
        hints = {}
    known = internals.dataclass_fields(model)
    return {
        field.name: known.get(field.name) or _dataclass_field(field, hints.get(field.name, Any))
        for field in dataclasses.fields(model)
        if not field.name.startswith("_")
    }


def _dataclass_field(field: dataclasses.Field[Any], annotation: Any) -> FieldInfo:
    default: Any = field.default
    if not isinstance(default, FieldInfo):
        default = Field(... if default is dataclasses.MISSING else default, repr=field.repr)
    return FieldInfo.from_annotated_attribute(annotation, default)


def _optional(info: FieldInfo) -> Any:
    """What the user keeps out of dumps and of `repr` stays out."""
    is_fixed = get_origin(info.annotation) is Literal and get_args(info.annotation) == (
        info.default,
    )
    return Field(
        info.default if is_fixed else None,
        validation_alias=info.validation_alias,
        serialization_alias=info.serialization_alias,
        description=info.description,
        exclude=info.exclude,
        repr=info.repr,
    )
