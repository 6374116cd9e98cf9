"""What all partial models have in common. Not compiled: users' partial models subclass it."""

from __future__ import annotations

from operator import getitem
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict


class Partial(BaseModel):
    __slots__ = ("__mark__",)  # a note from a LangChain parser to the steps after it; not data

    model_config = ConfigDict(
        frozen=True, protected_namespaces=(), validate_by_name=True, defer_build=True
    )
    __partial_of__: ClassVar[type]

    def __eq__(self, other: object) -> bool:
        """A field that has arrived as null differs from one that has not arrived."""
        if not isinstance(other, Partial):
            return NotImplemented
        return self.model_fields_set == other.model_fields_set and super().__eq__(other)

    def __add__(self, other: object) -> Any:
        """LangChain adds up a stream's outputs, and each of these replaces the one before."""
        return other if isinstance(other, (Partial, self.__partial_of__)) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __reduce__(self) -> tuple[Any, ...]:
        # No other process can look this class up, but it can make it again from the user's.
        return _blank, (_picklable(self.__partial_of__),), self.__getstate__()


def _blank(model: type) -> Any:
    from partialjson.typed.models import partial_type  # models imports this module

    return object.__new__(partial_type(model))


class _Subscript:
    """Pickles as `origin[args]`: a generic model's subclasses have no name to be found by."""

    def __init__(self, origin: type, args: tuple[Any, ...]) -> None:
        self._parts = origin, tuple(map(_picklable, args))

    def __reduce__(self) -> tuple[Any, ...]:
        return getitem, self._parts


def _picklable(annotation: Any) -> Any:
    generic = getattr(annotation, "__pydantic_generic_metadata__", None)
    if generic and generic["origin"]:
        return _Subscript(generic["origin"], generic["args"])
    return annotation
