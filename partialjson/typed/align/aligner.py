"""Aligns a whole value with its schema. What this gives is final; `live.py` only anticipates it."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.options import Settings
from partialjson.core.spelled_number import LeadingZero
from partialjson.core.values import MISSING, is_container, same_value
from partialjson.typed.align import strings
from partialjson.typed.align.alignment import (
    ENCODED_JSON,
    ENVELOPE,
    KEY_SPELLING,
    LABEL_SPELLING,
    NULL_FOR_DEFAULT,
    NUMBER_SPELLING,
    SINGLE_ITEM,
    Alignment,
)
from partialjson.typed.align.cut_text import CutText
from partialjson.typed.align.envelopes import (
    has_field,
    is_filled_in_schema,
    is_pair,
    list_field,
    may_be_enveloped,
    only_data_key,
)
from partialjson.typed.align.keys import is_given, label_key, may_read_object, wants_default
from partialjson.typed.align.numbers import NumberAligner, digits_of
from partialjson.typed.align.strays import Stray, stray_key
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import ANYTHING, LEFT_OUT, UNKNOWN, Field, Node

if TYPE_CHECKING:
    from mypy_extensions import i64

_PYDANTIC_DEPTH: Final = 201  # it reads nothing deeper
_FRACTIONS: Final = (kinds.FLOAT, kinds.DECIMAL)


@final
class Aligner:
    """Changes only what the schema is sure to refuse or to drop, and only in one way."""

    def __init__(self, settings: Settings, has_decimals: bool) -> None:
        self.mends = settings.repair
        self._lists_repairs: Final = settings.list_repairs
        self.numbers: Final = NumberAligner(has_decimals)
        self._settings: Final = settings
        self._has_decimals: Final = has_decimals
        self._now = Alignment(True, False, False)
        # Without this, the members of nested unions would be tried in every combination.
        self._tried: Final[dict[tuple[int, int], Alignment]] = {}

    def align(
        self, node: Node, value: object, is_root: bool = True, is_item: bool = False
    ) -> Alignment:
        """The result's containers are new."""
        self._now = alignment = Alignment(is_root, is_item, self._lists_repairs)
        try:
            alignment.value = self._align(node, value, 0)
        except RecursionError:
            alignment.is_too_deep = True
        self._tried.clear()
        return alignment

    def _align(self, declared: Node, value: object, depth: i64) -> object:
        node = declared.target
        if type(value) is node.as_is and not node.is_guarded:
            return value
        if depth >= _PYDANTIC_DEPTH:
            self._now.is_too_deep = True
            return value
        if value is None or isinstance(value, bool):
            return value
        if node.kind == kinds.UNION and not node.is_guarded:
            return self._union(node, value, depth)
        if node.is_guarded:
            node = UNKNOWN
        kind = node.kind
        if isinstance(value, dict):
            if kind == kinds.FIELDS:
                return self._fields(node, value, depth)
            if kind == kinds.ARRAY and self._may_mend(node):
                return self._object_for_array(node, value, depth)
            return self._mapping(node if kind == kinds.MAPPING else _untyped(node), value, depth)
        if isinstance(value, list):
            if (kind == kinds.FIELDS or kind == kinds.MAPPING) and self._may_mend(node):
                return self._array_for_object(node, value, depth)
            return self._array(node if kind == kinds.ARRAY else _untyped(node), value, depth)
        if isinstance(value, str) and not isinstance(value, LeadingZero):
            return self._string(node, value, depth)
        return self.numbers.align(node, value, self._may_mend(node), self._now)

    def _may_mend(self, node: Node) -> bool:
        return self.mends and not node.is_strict

    # Containers of the kind that the schema wants.

    def _array(self, node: Node, items: list[Any], depth: i64) -> object:
        path = self._now.path
        aligned: list[object] = []
        for index, item in enumerate(items):
            child = node.item(index) or LEFT_OUT
            if type(item) is not child.as_is or child.is_guarded:
                path.append(index)
                item = self._align(child, item, depth + 1)
                path.pop()
            if item is not MISSING:
                aligned.append(item)
        return aligned

    def _mapping(self, node: Node, members: dict[str, Any], depth: i64) -> object:
        path = self._now.path
        aligned: dict[str, object] = {}
        for written, member in members.items():
            key = label_key(node, written) if self.mends else written
            if key != written and (key in members or key in aligned):
                key = written
            path.append(key)
            if key != written:
                self._now.note(LABEL_SPELLING)
            member = self._align(node.inner or ANYTHING, member, depth + 1)
            path.pop()
            if member is not MISSING:
                aligned[key] = member
        return aligned

    def _fields(self, node: Node, members: dict[str, Any], depth: i64) -> object:
        now = self._now
        if (
            self.mends
            and len(members) > 0
            and (not has_field(node, members) or is_filled_in_schema(node, members))
        ):
            opened = self._open_envelope(node, members, depth)
            if opened is not None:
                return now.adopt(opened)
        aligned: dict[str, object] = {}
        drops = False
        for key, member in members.items():
            exact = node.fields.get(key)
            field = self._respelled(node, key, members, aligned) if exact is None else exact[0]
            if field is None:
                child = node.inner or LEFT_OUT
                drops = child is LEFT_OUT
                now.dropped += 1 if drops else 0
            else:
                key = field.key
                child = UNKNOWN if field.rest or (exact and len(exact) > 1) else field.node
            if exact is None or type(member) is not child.as_is or child.is_guarded:
                now.path.append(key)
                if exact is None and field is not None:
                    self._now.note(KEY_SPELLING)
                if member is None and field is not None and self.mends and wants_default(field):
                    self._now.note(NULL_FOR_DEFAULT)
                    member = field.default
                member = member if member is MISSING else self._align(child, member, depth + 1)
                now.path.pop()
            if member is not MISSING:
                aligned[key] = member
        if drops and self.mends and len(node.fields) > 0:
            self._note_stray(node, members, aligned)
        return aligned

    def _note_stray(self, node: Node, members: dict[str, Any], aligned: dict[str, object]) -> None:
        now = self._now
        has_no_field = not has_field(node, members)
        if len(now.path) == 0:
            now.has_no_field = has_no_field
        key = None if has_no_field else stray_key(node, aligned)
        if now.stray is None and (has_no_field or key is not None):
            now.stray = Stray(tuple(now.path), node, key, members)

    def _respelled(
        self, node: Node, key: str, members: dict[str, Any], aligned: dict[str, object]
    ) -> Field | None:
        if not self.mends or node.takes_extras():
            return None
        meant = node.fields_meant_by(key)
        for field in meant:
            if is_given(field, members):
                continue
            if len(meant) > 1:
                self._now.refuse(
                    field.key, f"The key {key!r} may stand for several fields", members
                )
            elif is_given(field, aligned):
                self._now.refuse(field.key, "Several keys may stand for this field", members)
            elif not node.is_strict:
                return field
            elif not field.is_required:
                self._now.refuse(field.key, f"This field's key is misspelled as {key!r}", members)
        return None

    # Containers of another kind, or around the one that is wanted.

    def _open_envelope(self, node: Node, members: dict[str, Any], depth: i64) -> Alignment | None:
        key = only_data_key(members) if may_be_enveloped(node) else None
        if key is None:
            return None
        inner = self._try_object(node, members[key], depth)
        if inner is not None and key == "properties":
            given: Any = inner.value
            for name in [name for name in members if name in node.fields and name not in given]:
                self._now.refuse(name, "This may be the field, or a keyword of a schema", members)
        # To take `{"rejected": [1]}` for the only field would be to rename it.
        return None if inner is None or inner.is_bare_list else inner

    def _try_object(self, node: Node, value: object, depth: i64) -> Alignment | None:
        """`value`, taken out of its envelope, if it is an object of `node`'s."""
        inner = self._try(node, value, depth + 1)
        return inner.inside(ENVELOPE, inner.value) if inner.is_telling_object() else None

    def _array_for_object(self, node: Node, items: list[Any], depth: i64) -> object:
        readings: list[Alignment] = []
        only_item = self._try_object(node, items[0], depth) if len(items) == 1 else None
        if only_item is not None and not (only_item.is_bare_list or is_pair(node, items[0])):
            readings.append(only_item)
        field = list_field(node)
        if field is not None:
            inner = self._try(field.node, items, depth + 1)
            readings.append(inner.inside(ENVELOPE, {field.key: inner.value}, field.key))
            readings[-1].is_bare_list = True
        return self._choose(node, items, readings, depth)

    def _object_for_array(self, node: Node, members: dict[str, Any], depth: i64) -> object:
        readings: list[Alignment] = []
        key = only_data_key(members) if self._now.is_at_root() else None
        if key is not None and isinstance(members[key], list):
            inner = self._try(node, members[key], depth + 1)
            readings.append(inner.inside(ENVELOPE, inner.value))
        item = self._try_single_item(node, members, depth)
        if item is not None and item.is_telling_object() and _is_one_object(node, item):
            readings.append(item.inside(SINGLE_ITEM, [item.value], 0))
        return self._choose(node, members, readings, depth)

    def _try_single_item(self, node: Node, value: object, depth: i64) -> Alignment | None:
        # For a list of lists, `["a", "b"]` may be one row or two.
        if node.leading or node.inner is None or self._now.is_at_item():
            return None
        return self._try(node.inner, value, depth + 1, True)

    # Choosing among readings.

    def _try(self, node: Node, value: object, depth: i64, is_item: bool = False) -> Alignment:
        """Align `value` on the side. The result has no effect until it is adopted."""
        key = id(node), id(value)
        trial = self._tried.get(key) if is_container(value) else None
        if trial is None:
            now = self._now
            is_root = now.is_at_root() and not is_item
            self._now = trial = Alignment(is_root, is_item or now.is_at_item(), self._lists_repairs)
            trial.written = value  # which also keeps its id in use
            trial.value = self._align(node, value, depth)
            self._now = now
            self._tried[key] = trial
            now.lacks_spelling = now.lacks_spelling or trial.lacks_spelling
        return trial

    def _choose(self, node: Node, value: object, readings: list[Alignment], depth: i64) -> object:
        if len(readings) > 1:
            readings = [one for one in readings if node.fits(one.value)]
        return self._adopt_best(value, readings, depth)

    def _adopt_best(self, value: object, readings: list[Alignment], depth: i64) -> object:
        """The readings that lose least must agree."""
        if len(readings) > 0:
            best = min(readings, key=Alignment.cost)
            equals = [one for one in readings if one.loss() == best.loss()]
            if all([same_value(one.value, best.value) for one in equals]):
                return self._now.adopt(best)
            if best.count > 0:
                self._now.refuse(None, "This fits the schema in several ways", value)
        return self._align(UNKNOWN, value, depth)

    def _union(self, node: Node, value: object, depth: i64) -> object:
        choices = node.alternatives
        if isinstance(value, dict):
            tagged = node.tagged_choice(value)
            if tagged is not None:
                return self._align(tagged, value, depth)
            left = [one for one in choices if may_read_object(one, value)]
            if len(left) == 1 and has_field(left[0], value):
                return self._align(left[0], value, depth)
        elif isinstance(value, CutText):
            return str(value) if all([_takes_any_text(one) for one in choices]) else MISSING
        elif any([type(value) is one.as_is for one in choices]):
            return value
        elif self.numbers.needs_decimal(choices, value):
            self._now.is_json = False
            return Decimal(digits_of(value))
        elif isinstance(value, str) and any([one.kind in _FRACTIONS for one in choices]):
            # "1,234" is then no more an integer than a fraction.
            choices = [one for one in choices if one.kind != kinds.INTEGER or one.fits(value)]
        written = [] if isinstance(value, LeadingZero) else [c for c in choices if c.fits(value)]
        readings = [self._try(one, value, depth) for one in written]
        if not any([not one.has_no_field for one in readings]):
            alike = [one for one in choices if is_alike(one, value)]
            mended = self._fitting(alike, value, depth) or self._fitting(choices, value, depth)
            if mended:
                readings = mended
            elif len(alike) == 1 and not readings:  # so that the error is about what is left
                readings = [self._try(alike[0], value, depth)]
        elif readings[0].has_no_field and _prefers_defaults(node, written, readings):
            readings = readings[:1]
        elif self._has_decimals and all([one.count == 0 for one in readings]):
            # A Decimal goes to pydantic as a string, which must not let another member in.
            others = [one for one in choices if one not in written]
            if any([one.fits(reading.value) for one in others for reading in readings]):
                readings = []
        return self._adopt_best(value, readings, depth)

    def _fitting(self, choices: list[Node], value: object, depth: i64) -> list[Alignment]:
        found: list[Alignment] = []
        for choice in choices:
            trial = self._try(choice, value, depth)
            if not (trial.has_no_field or trial.has_leading_zero()) and choice.fits(trial.value):
                found.append(trial)
        return found

    # Single values.

    def _string(self, node: Node, text: str, depth: i64) -> object:
        if isinstance(text, CutText):  # "12" may have been "1250", and "rail" "railcar"
            return str(text) if _takes_any_text(node) else MISSING
        kind = node.kind
        if kind <= kinds.SCALAR or kind == kinds.NULL or not self.mends:
            return text
        if kind >= kinds.ARRAY:
            return self._string_for_container(node, text, depth)
        if node.is_strict:
            return text
        if kind == kinds.LABEL:
            meant = node.labels_meant_by(text)
            if len(meant) != 1 or meant[0] == text or node.fits(text):
                return text
            self._now.note(NUMBER_SPELLING if type(meant[0]) is int else LABEL_SPELLING)
            return meant[0]
        digits = strings.number_in(text, node)
        if digits is None:
            return text
        self._now.note(NUMBER_SPELLING)
        return digits if kind == kinds.DECIMAL else json.loads(digits)

    def _string_for_container(self, node: Node, text: str, depth: i64) -> object:
        readings: list[Alignment] = []
        item = None
        if node.kind == kinds.ARRAY and not node.is_strict:
            item = self._try_single_item(node, text, depth)
        # Where the items are text, "see [1]" is one of them, or several.
        is_item = item is not None and isinstance(item.value, str) and node.fits([item.value])
        if strings.starts_as_json(text) or not is_item:
            encoded = self._try_encoded(node, text, depth)
            readings += [] if encoded is None else [encoded]
        if (
            item is not None
            and not readings
            and strings.is_one_item(text)
            and node.fits([item.value])
        ):
            readings.append(item.inside(SINGLE_ITEM, [item.value], 0))
        return self._adopt_best(text, readings, depth)

    def _try_encoded(self, node: Node, text: str, depth: i64) -> Alignment | None:
        reader = strings.read_encoded(text, self._settings, self._settings.max_depth - depth)
        if reader is None:
            return None
        inner = self._try(node, reader.shown().peek(), depth)
        if not is_alike(node, inner.value):
            return None
        reading = inner.inside(ENCODED_JSON, inner.value)
        reading.has_no_field = inner.has_no_field
        reading.repairs += [(repair.kind, repair.path) for repair in reader.repairs()]
        return reading


def _untyped(node: Node) -> Node:
    return UNKNOWN if node.kind == kinds.OPAQUE else LEFT_OUT if node is LEFT_OUT else ANYTHING


def is_alike(node: Node, value: object) -> bool:
    if isinstance(value, dict):
        return node.kind == kinds.FIELDS or node.kind == kinds.MAPPING
    return node.kind == kinds.ARRAY if isinstance(value, list) else node.kind < kinds.ARRAY


def _is_one_object(array: Node, item: Alignment) -> bool:
    """Not if the items may be inside it, as in `{"name": "Team", "members": [{"name": "Ann"}]}`."""
    choices = (array.inner or ANYTHING).alternatives
    members: Any = item.value
    if item.dropped > 0 and all([stray_key(one, members, True) is not None for one in choices]):
        return False
    return any([one.kind <= kinds.OPAQUE or one.kind > kinds.ARRAY for one in choices])


def _prefers_defaults(union: Node, choices: list[Node], readings: list[Alignment]) -> bool:
    """Under `Model | dict`, pydantic takes the model even if no key is a field."""
    return union.converter is not None and all(
        [one.kind != kinds.FIELDS or readings[i].has_no_field for i, one in enumerate(choices)]
    )


def _takes_any_text(node: Node) -> bool:
    kind = node.kind
    return not node.is_guarded and (
        kind == kinds.TEXT or kind == kinds.ANY or kind == kinds.IGNORED
    )
