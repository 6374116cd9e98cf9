"""A schema as the parser needs it: for each place in a document, what may stand there."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.values import MISSING, Path
from partialjson.typed.partial.factory import PartialFactory
from partialjson.typed.schema.spelling import WRAPPER_KEYS, folded_key, folded_label

if TYPE_CHECKING:
    from mypy_extensions import i64

ANY: Final = 0
OPAQUE: Final = 1  # only its validator knows what it takes
IGNORED: Final = 2  # the value of a key that is no field
TEXT: Final = 3  # a string whose start is worth showing
STRING: Final = 4  # any other string
SCALAR: Final = 5  # a date, a flag or the like
LABEL: Final = 6  # an enum or literal
INTEGER: Final = 7
FLOAT: Final = 8
DECIMAL: Final = 9
NULL: Final = 10
ARRAY: Final = 11
MAPPING: Final = 12
FIELDS: Final = 13  # a model, dataclass or TypedDict
UNION: Final = 14
WRAPPER: Final = 15  # `inner` made optional, or put in a RootModel

_KEYS_REMEMBERED: Final = 512
_LONGEST_KEY_REMEMBERED: Final = 100


@final
class Node:
    def __init__(self, kind: i64 = OPAQUE) -> None:
        self.kind: i64 = kind
        self.is_guarded = False  # the user's code reads this value before pydantic does
        self.is_strict = False
        self.coerces = False  # it converts between numbers and strings by itself
        self.checker: Any = None  # its `fits(value)` runs none of the user's code
        self.inner: Node | None = None  # what is wrapped, or any item, value or extra field
        self.nullable = False
        self.leading: list[Node] = []  # a tuple's first items
        self.keys: Node | None = None  # a mapping's, unless they are plain strings
        self.fields: dict[str, list[Field]] = {}  # by the key that they are read from
        self.choices: list[Node] = []
        self.tag_keys: list[str] = []
        self.tags: dict[object, Node] = {}
        self.labels: list[object] = []
        # For partials.
        self.converter: Any = None
        self.key_converter: Any = None
        self.as_is: object = None  # values of this type need no converter
        self.factory: PartialFactory | None = None
        self.strips = False
        self.collection: object = list
        # `link` works these out.
        self.alternatives: list[Node] = [self]  # with unions and wrappers opened, and less null
        self.target: Node = self  # the only alternative, or else the union
        self.only_field: Field | None = None
        self.required: set[str] = set()  # the fields' names
        self._folded_fields: dict[str, list[Field]] = {}
        self._folded_labels: dict[str, list[object]] = {}
        self._meant_fields: dict[str, list[Field]] = {}
        self._named_fields: dict[str, list[Field]] | None = None

    def link(self) -> None:
        """Call this once all nodes are filled in, since they may form a ring."""
        reached = [self]
        for node in reached:  # it grows as we go
            below = [node.inner] if node.kind == WRAPPER and node.inner else node.choices
            reached.extend([child for child in dict.fromkeys(below) if child not in reached])
        found = [node for node in reached if node.kind < UNION and node.kind != NULL]
        self.alternatives = found
        unions = [node for node in reached if node.kind == UNION]
        self.target = unions[0] if len(found) > 1 else found[0] if found else reached[-1]
        for key, fields in self.fields.items():
            for field in fields:
                alike = self._folded_fields.setdefault(folded_key(key), [])
                if all([other.name != field.name for other in alike]):
                    alike.append(field)
        every = [field for fields in self.fields.values() for field in fields]
        self.required = {field.name for field in every if field.is_required}
        if len({field.name for field in every}) == 1 and not every[0].rest:
            self.only_field = every[0]
        for label in self.labels:
            if isinstance(label, (str, int)):
                self._folded_labels.setdefault(folded_label(str(label)), []).append(label)

    def item(self, index: i64) -> Node | None:
        return self.leading[index] if index < len(self.leading) else self.inner

    def fits(self, value: object) -> bool:
        return self.checker is None or bool(self.checker.fits(value))

    def fields_meant_by(self, key: str) -> list[Field]:
        """The fields whose keys differ from `key` at most in spelling."""
        found = self._meant_fields.get(key)
        if found is None:
            found = self._folded_fields.get(folded_key(key), [])
            if len(self._meant_fields) < _KEYS_REMEMBERED and len(key) <= _LONGEST_KEY_REMEMBERED:
                self._meant_fields[key] = found
        return found

    def fields_named_by(self, key: str) -> list[Field]:
        """The fields that have `key` as their name behind an alias, or as a key of their own."""
        if self._named_fields is None:  # `link` may not have reached the fields' nodes
            named: dict[str, list[Field]] = {}
            for field in [one for fields in self.fields.values() for one in fields]:
                part = field.node.target
                part = (part.inner or part).target if part.kind == ARRAY else part
                for name in [field.name, *[one for one in part.fields if one not in WRAPPER_KEYS]]:
                    named.setdefault(name, []).append(field)
            self._named_fields = named
        return self._named_fields.get(key, [])

    def labels_meant_by(self, text: str) -> list[object]:
        return [text] if text in self.labels else self._folded_labels.get(folded_label(text), [])

    def is_left_alone(self) -> bool:
        return self.is_strict or self.is_guarded

    def takes_extras(self) -> bool:
        return self.inner is not LEFT_OUT

    def tagged_choice(self, members: dict[str, Any]) -> Node | None:
        for key in self.tag_keys:
            if key in members:
                tag = members[key]
                return self.tags.get(tag) if isinstance(tag, (str, int)) else None
        return None


@final
class Field:
    """One way to give a field: it is found at `rest` inside the value of `key`. Low ranks win."""

    def __init__(self, name: str, node: Node, key: str, rest: Path = (), rank: i64 = 0) -> None:
        self.name = name
        self.node = node
        self.key = key
        self.rest = rest
        self.rank: i64 = rank
        self.all_keys: list[str] = [key]  # of every way to give it
        self.is_required = True
        self.default: object = MISSING  # as JSON, where validation does not fill it in


def _all_the_way_down(kind: i64) -> Node:
    node = Node(kind)
    node.inner = node
    return node


ANYTHING: Final = _all_the_way_down(ANY)
UNKNOWN: Final = _all_the_way_down(OPAQUE)
LEFT_OUT: Final = _all_the_way_down(IGNORED)
