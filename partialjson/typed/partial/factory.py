"""Makes instances of a partial model, without validation."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.typed.partial.models import partial_type
from partialjson.typed.partial.shared import SharedDict, SharedSet
from partialjson.typed.pydantic_internals import new_model

_ROOT_GIVEN: Final = SharedSet(["root"])


@final
class PartialFactory:
    def __init__(self, model: Any, takes_extras: bool) -> None:
        self.cls: Any = partial_type(model)
        self.blank: dict[str, Any] = {
            name: info.default for name, info in self.cls.model_fields.items()
        }
        self.takes_extras = takes_extras

    def instance(self, values: dict[str, Any], given: object, extras: object) -> object:
        """`values` has every field, and now belongs to the instance."""
        return new_model(self.cls, values, given, extras)

    def around(self, root: object) -> object:
        return self.instance({"root": root}, _ROOT_GIVEN, None)

    def of(self, members: dict[str, Any]) -> object:
        values = {name: members.get(name, blank) for name, blank in self.blank.items()}
        extras = {name: value for name, value in members.items() if name not in values}
        return self.instance(
            values, SharedSet(members), SharedDict(extras) if self.takes_extras else None
        )
