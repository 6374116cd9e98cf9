"""Builds a document's partial while the document is read. Each finished part is converted once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.builder import Builder
from partialjson.core.document_listener import DocumentListener
from partialjson.core.growing_text import GrowingText
from partialjson.core.listener import OBJECT, STRING
from partialjson.core.values import MISSING, shallow_copy
from partialjson.typed.align.live import LiveAligner
from partialjson.typed.partial.containers import (
    OpenContainer,
    OpenList,
    OpenMapping,
    OpenModel,
    OpenRoot,
    OpenSet,
)
from partialjson.typed.partial.factory import PartialFactory
from partialjson.typed.partial.whole_values import WholeValues
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node

if TYPE_CHECKING:
    from mypy_extensions import i64

# What pydantic strips. `str.strip` would also take four control characters.
_SPACE: Final = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)


@final
class _StrippedText:
    """White space is held back until other text follows it."""

    def __init__(self) -> None:
        self.text = GrowingText()
        self._space = GrowingText()

    def add(self, piece: str) -> bool:
        if self.text.is_empty():
            piece = piece.lstrip(_SPACE)
        kept = piece.rstrip(_SPACE)
        if kept:
            self.text.add(self._space.take() + kept)
        self._space.add(piece[len(kept) :])
        return bool(kept)


@final
class PartialBuilder(DocumentListener):
    def __init__(self, root: Node, wholes: WholeValues, live: LiveAligner) -> None:
        self.changed = False  # the user clears these two
        self.revised = False  # something that was shown has been replaced, perhaps by its equal
        self._root = root
        self._wholes = wholes
        self._live = live  # it knows which member of a union is opening
        self._builder = Builder()
        self._top: OpenContainer = OpenRoot(root, wholes)
        self._open_containers: list[OpenContainer] = [self._top]
        self._held: i64 = 0  # how deep we are in a value that has to be whole first
        self._in_text = False
        self._text_roots: list[PartialFactory] | None = None
        self._stripped: _StrippedText | None = None

    def snapshot(self) -> Any:
        """The partial so far, or `MISSING`."""
        child: object = MISSING
        if self._in_text:
            text = self._builder.text if self._stripped is None else self._stripped.text
            child = _wrapped(text.read(), self._text_roots)
        level: i64 = len(self._open_containers) - 1
        if level == 0:
            root = self._top.show(child)
            return set(root) if isinstance(root, set) else shallow_copy(root)
        for container in self._open_containers:
            if container.copies is not None:
                container.copies.reclaim()
        while level > 0:
            container = self._open_containers[level]
            child = _wrapped(container.show(child), container.roots)
            level -= 1
        return child

    def begin(self, builder: Builder) -> None:
        self._builder = builder

    def start(self, key: str | int, kind: str) -> None:
        if self._held:
            self._held += 1
            return
        node = self._top.enter(key)
        self._note_replaced()
        if node is None or not self._open(node, kind):
            self._held = 1

    def delta(self, text: str) -> None:
        if self._in_text and (self._stripped is None or self._stripped.add(text)):
            self.changed = True

    def end(self, value: object) -> None:
        if self._held:
            self._held -= 1
            if self._held == 0:
                self._take(self._builder.top.slot(), value)
        elif self._in_text:
            self._in_text = False
            text = value if self._stripped is None else self._stripped.text.take()
            self._top.put(_wrapped(text, self._text_roots))
        else:
            container = self._open_containers.pop()
            self._top = self._open_containers[-1]
            self._top.put(_wrapped(container.finish(), container.roots))

    def scalar(self, key: str | int, value: object) -> None:
        if not self._held:
            self._take(key, value)

    def replace(self, old: object) -> None:
        if not self._held:
            self._top.forget(self._builder.top.key)
            self.changed = self.revised = True

    def reset(self) -> None:
        self._top = OpenRoot(self._root, self._wholes)
        self._open_containers = [self._top]
        self._held = 0
        self._in_text = False
        self.changed = self.revised = True

    def _open(self, declared: Node, kind: str) -> bool:
        """Let a value grow, if its node allows it."""
        node = declared.target
        if node.kind == kinds.UNION:
            node = self._live.opening or node
        roots = None if node is declared else _roots_between(declared, node)
        if kind == STRING:
            if node.kind != kinds.TEXT and node.kind != kinds.ANY:
                return False
            self._in_text = self.changed = True
            self._text_roots = roots
            self._stripped = _StrippedText() if node.strips else None
            return True
        container = self._new_object(node) if kind == OBJECT else self._new_array(node)
        if container is None:
            return False
        self.changed = True
        container.roots = roots
        self._open_containers.append(container)
        self._top = container
        return True

    def _new_object(self, node: Node) -> OpenContainer | None:
        if node.kind == kinds.FIELDS:
            return OpenModel(node, self._wholes)
        is_mapping = node.kind == kinds.MAPPING or node.kind == kinds.ANY
        return OpenMapping(node, self._wholes) if is_mapping else None

    def _new_array(self, node: Node) -> OpenContainer | None:
        if node.kind != kinds.ARRAY and node.kind != kinds.ANY:
            return None
        if node.collection is set or node.collection is frozenset:
            return OpenSet(node, self._wholes)
        return OpenList(node, self._wholes)

    def _take(self, key: str | int, value: object) -> None:
        if self._top.take(key, value):
            self.changed = True
        self._note_replaced()

    def _note_replaced(self) -> None:
        if self._top.replaced:
            self._top.replaced = False
            self.changed = self.revised = True


def _roots_between(outer: Node, inner: Node) -> list[PartialFactory] | None:
    """The RootModels on the way to one of a node's alternatives, outermost first."""
    roots: list[PartialFactory] = []
    passed: list[Node] = []
    while outer is not inner and outer not in passed:
        passed.append(outer)
        if outer.kind == kinds.WRAPPER and outer.inner is not None:
            roots += [] if outer.factory is None else [outer.factory]
            outer = outer.inner
        else:
            outer = ([one for one in outer.choices if inner in one.alternatives] or [inner])[0]
    return roots or None


def _wrapped(value: object, roots: list[PartialFactory] | None) -> object:
    if roots is not None and value is not MISSING:
        for factory in reversed(roots):
            value = factory.around(value)
    return value
