"""How to read containers that are still open, as soon as their keys leave one way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.builder import Frame
from partialjson.core.listener import OBJECT
from partialjson.core.values import MISSING
from partialjson.typed.align.envelopes import (
    has_field,
    is_field,
    list_field,
    may_be_enveloped,
    only_data_key,
)
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node

if TYPE_CHECKING:
    from mypy_extensions import i64

# Each is done with the next open container of the text.
READ_AS: Final = 0  # read it as the step's node; this ends a route
LEAVE_OUT: Final = 1  # it is an envelope
PUT_IN_LIST: Final = 2
PUT_IN_FIELD: Final = 3

_MOST_MEMBERS: Final = 64  # each try goes through them all


@final
class RouteStep:
    def __init__(self, action: i64, node: Node) -> None:
        self.action: Final[i64] = action
        self.node: Final = node


Route = list[RouteStep]


@final
class RouteFinder:
    """Looks at the builder's `frames`. In the last, a member of the kind `opening` is about to
    start; with no kind, one has just come whole.
    """

    def __init__(self, frames: list[Frame], opening: str, mends: bool) -> None:
        self._frames: Final = frames
        self._opening: Final = opening
        self._mends: Final = mends

    def find(self, node: Node, level: i64, is_item: bool) -> Route | None:
        frame = self._frames[level]
        if any([one.is_object and one.count > _MOST_MEMBERS for one in self._frames[level:]]):
            return None
        if not frame.is_object:
            return self._for_array(node, level)
        route = self._for_object(node, level)
        array = node.target
        if route is not None or array.kind != kinds.ARRAY or not self._may_mend(array):
            return route
        item = None if is_item or array.leading else array.inner
        route = None if item is None else self._read_as_fields(item, level)
        if route is not None:
            return [RouteStep(PUT_IN_LIST, array), *route]
        is_all_typed = item is None or all(
            [one.kind > kinds.IGNORED and one.kind != kinds.MAPPING for one in item.alternatives]
        )
        if (
            level == 1
            and is_all_typed
            and self._is_envelope(level)
            and not self._frames[2].is_object
        ):
            return [RouteStep(LEAVE_OUT, array), RouteStep(READ_AS, array)]
        return None

    def _for_array(self, declared: Node, level: i64) -> Route | None:
        node = declared.target
        field = list_field(node) if self._may_mend(node) else None
        if self._frames[level].count == 0 and self._has_object_open(level):
            if level + 1 == len(self._frames):
                return None
            # A lone object is the model itself or else an item of its field: its keys tell.
            item = None if field is None else field.node.target.item(0)
            is_item = item is not None and self._for_object(item, level + 1) is not None
            route = self._for_object(node, level + 1)
            if route is not None and not is_item and self._may_mend(route[-1].node):
                return [RouteStep(LEAVE_OUT, node), *route]
            if route is not None or not is_item:
                return None
        if field is None:
            return None
        return [RouteStep(PUT_IN_FIELD, node), RouteStep(READ_AS, field.node.target)]

    def _has_object_open(self, level: i64) -> bool:
        if level + 1 < len(self._frames):
            return self._frames[level + 1].is_object
        return self._opening == OBJECT

    def _for_object(self, node: Node, level: i64) -> Route | None:
        route = self._read_as_fields(node, level)
        if (
            route is not None
            or not self._is_envelope(level)
            or not self._frames[level + 1].is_object
        ):
            return route
        members = self._members(level)
        choices = takers(node, True)
        if not all(
            [
                self._mends and may_be_enveloped(one) and not has_field(one, members)
                for one in choices
            ]
        ):
            return None
        route = self._for_object(node, level + 1) if choices else None
        return None if route is None else [RouteStep(LEAVE_OUT, node), *route]

    def _read_as_fields(self, node: Node, level: i64) -> Route | None:
        members = self._members(level)
        target = node.target
        while target.tag_keys:
            choice = target.tagged_choice(members) or self._respelled_choice(target, members)
            if choice is None:
                return None
            target = choice.target
        choices = takers(target, True)
        if any([one.kind != kinds.FIELDS for one in choices]):
            return None
        for key, value in members.items():
            knowing = [one for one in choices if one.takes_extras() or is_field(one, key)]
            choices = [one for one in knowing or choices if _may_hold(one, key, value)] or choices
        if len(choices) == 1 and has_field(choices[0], members):
            return [RouteStep(READ_AS, choices[0])]
        return None

    def _respelled_choice(self, union: Node, members: dict[str, Any]) -> Node | None:
        for key, tag in members.items():
            if self._mends and isinstance(tag, str):
                found = [one for one in union.choices if _has_tag(one.target, union, key, tag)]
                if len(found) == 1:
                    return found[0]
        return None

    def _members(self, level: i64) -> dict[str, Any]:
        frame = self._frames[level]
        if level == len(self._frames) - 1 and self._opening:
            return {**frame.members, frame.key: MISSING}
        return frame.members

    def _is_envelope(self, level: i64) -> bool:
        frame = self._frames[level]
        return (
            level + 1 < len(self._frames) and only_data_key(frame.members, frame.key) == frame.key
        )

    def _may_mend(self, node: Node) -> bool:
        return self._mends and not node.is_left_alone()


def takers(node: Node, of_object: bool) -> list[Node]:
    """The alternatives that take an object, or else an array, as it is."""
    if of_object:
        return [one for one in node.alternatives if one.kind in (kinds.FIELDS, kinds.MAPPING)]
    return [one for one in node.alternatives if one.kind == kinds.ARRAY]


def _may_hold(node: Node, key: str, value: object) -> bool:
    for field in node.fields.get(key) or node.fields_meant_by(key):
        labels = field.node.target
        if labels.kind == kinds.LABEL and isinstance(value, str) and not labels.is_guarded:
            return len(labels.labels_meant_by(value)) > 0
    return True


def _has_tag(node: Node, union: Node, key: str, tag: str) -> bool:
    fields = node.fields_meant_by(key)
    return len(fields) == 1 and fields[0].key in union.tag_keys and _may_hold(node, key, tag)
