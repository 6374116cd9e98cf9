"""Makes instances of a partial model, without validation."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, final

from pydantic import BaseModel

from partialjson.core.model_internals import new_model
from partialjson.typed.partial.models import partial_type
from partialjson.typed.partial.shared import SharedDict, SharedSet

_ROOT_GIVEN: Final = SharedSet(["root"])
# A model's own `__setattr__` is Python, and calling a slot's `__set__` is not much quicker.
_PLAIN_SETTERS: Final = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
_Unfinished: Final[Any] = type(
    "Unfinished", (BaseModel,), {"__module__": __name__, **_PLAIN_SETTERS}
)


@final
class GivenFields:
    """A partial's `model_fields_set`. Most objects of a kind go through the same ones in turn."""

    def __init__(self, names: Iterable[str], last: str = "") -> None:
        self.names: Final[object] = SharedSet(names)
        self._last: Final = last
        self._next: GivenFields | None = None

    def plus(self, name: str, all_names: Iterable[str]) -> GivenFields:
        following = self._next
        if following is None or following._last != name:
            following = self._next = GivenFields(all_names, name)
        return following


@final
class PartialFactory:
    def __init__(self, model: Any, takes_extras: bool) -> None:
        self.cls: Any = partial_type(model)
        self.blank: dict[str, Any] = {
            name: info.default for name, info in self.cls.model_fields.items()
        }
        self.takes_extras = takes_extras
        self.none_given: Final = GivenFields(())

    def instance(self, values: dict[str, Any], given: object, extras: object) -> object:
        """`values` has every field, and now belongs to the instance."""
        return new_model(self.cls, values, given, extras, _Unfinished)

    def around(self, root: object) -> object:
        return self.instance({"root": root}, _ROOT_GIVEN, None)

    def of(self, members: dict[str, Any]) -> object:
        values = {name: members.get(name, blank) for name, blank in self.blank.items()}
        extras = {name: value for name, value in members.items() if name not in values}
        return self.instance(
            values, SharedSet(members), SharedDict(extras) if self.takes_extras else None
        )
