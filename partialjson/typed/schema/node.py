"""A schema as the parser needs it: for each place in a document, what may stand there."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.values import Path
from partialjson.typed.partial.factory import Shape

if TYPE_CHECKING:
    from mypy_extensions import i64

# These grow.
ANY: Final = 0
TEXT: Final = 1
ARRAY: Final = 2
MAPPING: Final = 3
FIELDS: Final = 4  # a model, dataclass or TypedDict
TAGGED: Final = 5  # a union that grows once its tag has come
# These appear once whole.
UNION: Final = 6
SCALAR: Final = 7  # no string that holds JSON can be one
DECIMAL: Final = 8
OPAQUE: Final = 9  # may take anything
# This never appears.
IGNORED: Final = 10
# `inner` made optional, put in a RootModel, or put behind a validator that sees it first.
WRAPPER: Final = 11


@final
class Node:
    def __init__(self, kind: i64 = OPAQUE) -> None:
        self.kind: i64 = kind
        # Makes the partial of a whole value, and runs none of the user's validators.
        self.validator: Any = None
        self.as_is: object = None  # values of this type need no validator
        self.inner: Node | None = None  # what is wrapped, or any item, value or extra field
        self.nullable = False
        self.guarded = False  # the user's code reads this value before pydantic does
        self.shape: Shape | None = None
        self.strips = False
        self.collection: object = list
        self.leading: list[Node] = []  # a tuple's first items
        self.keys: Node | None = None  # a mapping's, unless they are plain strings
        self.fields: dict[str, list[Field]] = {}  # by the key that they are read from
        self.required: list[list[str]] = []  # for each required field, the keys that can give it
        self.choices: list[Node] = []
        self.tag_keys: list[str] = []
        self.tags: dict[object, Node] = {}

    def item(self, index: i64) -> Node | None:
        return self.leading[index] if index < len(self.leading) else self.inner


@final
class Field:
    """One way to give a field: it is found at `rest` inside a key's value. Low ranks win."""

    def __init__(self, name: str, node: Node, rest: Path, rank: i64) -> None:
        self.name = name
        self.node = node
        self.rest = rest
        self.rank: i64 = rank


ANYTHING: Final = Node(ANY)
ANYTHING.inner = ANYTHING
LEFT_OUT: Final = Node(IGNORED)
