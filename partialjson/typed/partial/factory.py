"""Makes instances of a partial model, without validation."""

from __future__ import annotations

from typing import Any, Final, final

from pydantic import BaseModel

from partialjson.typed.partial.models import partial_type
from partialjson.typed.partial.shared import SharedDict, SharedSet

_new: Final[Any] = object.__new__
_set_values: Final = vars(BaseModel)["__dict__"].__set__
_set_given: Final = vars(BaseModel)["__pydantic_fields_set__"].__set__
_set_extras: Final = vars(BaseModel)["__pydantic_extra__"].__set__
_set_private: Final = vars(BaseModel)["__pydantic_private__"].__set__
_ROOT_GIVEN: Final = SharedSet(["root"])


def fill(model: object, values: dict[str, Any], given: object, extras: object) -> None:
    _set_values(model, values)
    _set_given(model, given)
    _set_extras(model, extras)
    _set_private(model, None)


@final
class Shape:
    def __init__(self, model: Any, takes_extras: bool) -> None:
        self.cls: Any = partial_type(model)
        self.blank: dict[str, Any] = dict.fromkeys(self.cls.model_fields)
        self.takes_extras = takes_extras

    def instance(self, values: dict[str, Any], given: object, extras: object) -> object:
        """`values` has every field, and now belongs to the instance."""
        partial = _new(self.cls)
        fill(partial, values, given, extras)
        return partial

    def around(self, root: object) -> object:
        return self.instance({"root": root}, _ROOT_GIVEN, None)

    def of(self, members: dict[str, Any]) -> object:
        values = {name: members.get(name) for name in self.blank}
        extras = {name: value for name, value in members.items() if name not in values}
        return self.instance(
            values, SharedSet(members), SharedDict(extras) if self.takes_extras else None
        )
