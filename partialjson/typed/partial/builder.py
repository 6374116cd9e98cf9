"""Builds a document's partial while the document is read. Each finished part is converted once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.builder import Builder
from partialjson.core.growing_text import GrowingText
from partialjson.core.listener import OBJECT, STRING, Listener
from partialjson.core.options import Settings
from partialjson.core.values import MISSING, shallow_copy
from partialjson.typed.partial.containers import (
    ArrayFrame,
    FieldsFrame,
    Frame,
    MappingFrame,
    RootFrame,
    SetFrame,
)
from partialjson.typed.partial.factory import Shape
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node
from partialjson.typed.schema.places import tagged_choice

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
class Partials(Listener):
    def __init__(self, root: Node, settings: Settings) -> None:
        self.changed = False  # the user clears these two
        self.revised = False  # something that was shown has been replaced, perhaps by its equal
        self._root = root
        self._settings = settings
        self._builder = Builder()
        self._top: Frame = RootFrame(root, settings)
        self._frames: list[Frame] = [self._top]
        self._held: i64 = 0  # how deep we are in a value that has to be whole first
        self._in_text = False
        self._text_roots: list[Shape] | None = None
        self._stripped: _StrippedText | None = None

    def snapshot(self) -> Any:
        """The partial so far, or `MISSING`."""
        child: object = MISSING
        if self._in_text:
            text = self._builder.text if self._stripped is None else self._stripped.text
            child = _wrapped(text.read(), self._text_roots)
        level: i64 = len(self._frames) - 1
        if level == 0:
            root = self._top.show(child)
            return set(root) if isinstance(root, set) else shallow_copy(root)
        while level > 0:
            frame = self._frames[level]
            child = _wrapped(frame.show(child), frame.roots)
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
            if self._top.declared is not None:
                self._follow_tag(self._builder.top.key)
        else:
            frame = self._pop()
            partial = frame.finish()
            if partial is MISSING:
                self._take(self._builder.top.slot(), value)
            else:
                self._top.put(_wrapped(partial, frame.roots))

    def scalar(self, key: str | int, value: object) -> None:
        if not self._held:
            self._take(key, value)

    def replace(self, old: object) -> None:
        if not self._held:
            self._top.forget(self._builder.top.key)
            self.changed = self.revised = True

    def reset(self) -> None:
        self._top = RootFrame(self._root, self._settings)
        self._frames = [self._top]
        self._held = 0
        self._in_text = False
        self.changed = self.revised = True

    def _open(self, declared: Node, kind: str) -> bool:
        """Let a value grow, if its node allows it."""
        node, roots = _unwrapped(declared, None)
        if kind == STRING:
            if node.kind > kinds.TEXT:
                return False
            self._in_text = self.changed = True
            self._text_roots = roots
            self._stripped = _StrippedText() if node.strips else None
            return True
        frame = self._object_frame(node) if kind == OBJECT else self._array_frame(node)
        if frame is None:
            return False
        if node.kind == kinds.TAGGED:
            frame.declared = declared
        else:
            self.changed = True
        self._push(frame, roots)
        return True

    def _object_frame(self, node: Node) -> Frame | None:
        if node.kind == kinds.FIELDS:
            return FieldsFrame(node, self._settings)
        if node.kind == kinds.MAPPING or node.kind == kinds.ANY:
            return MappingFrame(node, self._settings)
        return Frame(node, self._settings) if node.kind == kinds.TAGGED else None

    def _array_frame(self, node: Node) -> Frame | None:
        if node.kind != kinds.ARRAY and node.kind != kinds.ANY:
            return None
        if node.collection is set or node.collection is frozenset:
            return SetFrame(node, self._settings)
        return ArrayFrame(node, self._settings)

    def _push(self, frame: Frame, roots: list[Shape] | None) -> None:
        frame.roots = roots
        self._frames.append(frame)
        self._top = frame

    def _pop(self) -> Frame:
        frame = self._frames.pop()
        self._top = self._frames[-1]
        return frame

    def _take(self, key: str | int, value: object) -> None:
        if self._top.take(key, value):
            self.changed = True
        self._note_replaced()
        if self._top.declared is not None:
            self._follow_tag(key)

    def _note_replaced(self) -> None:
        if self._top.replaced:
            self._top.replaced = False
            self.changed = self.revised = True

    def _follow_tag(self, key: str | int) -> None:
        """If `key` was a tag that chooses another member of the union, start again as that."""
        declared = self._top.declared
        assert declared is not None
        members = self._builder.top.members
        node, roots = _unwrapped(declared, None)
        is_tag = False
        while node.kind == kinds.TAGGED:
            is_tag = is_tag or key in node.tag_keys
            choice = tagged_choice(node, members)
            if choice is None:
                break
            node, roots = _unwrapped(choice, roots)
        if not is_tag or node is self._top.node:
            return
        if isinstance(self._pop(), FieldsFrame):
            # A repeated tag could go on changing, so the object now waits until it is whole.
            self._push(Frame(node, self._settings), None)
            self.changed = self.revised = True
            return
        frame = (FieldsFrame if node.kind == kinds.FIELDS else Frame)(node, self._settings)
        frame.declared = declared
        self._push(frame, roots)
        if node.kind == kinds.FIELDS:
            self.changed = True
            for name, value in members.items():
                frame.take(name, value)


def _unwrapped(node: Node, roots: list[Shape] | None) -> tuple[Node, list[Shape] | None]:
    while node.kind == kinds.WRAPPER and node.inner is not None:
        if node.shape is not None:
            roots = [*(roots or []), node.shape]
        node = node.inner
    return node, roots


def _wrapped(value: object, roots: list[Shape] | None) -> object:
    if roots is not None and value is not MISSING:
        for shape in reversed(roots):
            value = shape.around(value)
    return value
