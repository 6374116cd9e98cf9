"""Aligns a document while it is read: it listens to the reader's builder, and drives a second one.

A container or string goes through as it grows where its reading is known. Otherwise it is held,
until `routes.py` finds the reading or the value is whole. Later text can show that a reading was
wrong, so `finish` puts the `Aligner`'s result for the whole document in its place if they differ.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core import chars as ch
from partialjson.core.builder import Builder, Frame
from partialjson.core.document_listener import DocumentListener
from partialjson.core.listener import ARRAY, OBJECT, STRING
from partialjson.core.replay import add_value, replay
from partialjson.core.values import MISSING, Path, is_container, members, same_value
from partialjson.typed.align import routes
from partialjson.typed.align.aligner import Aligner
from partialjson.typed.align.alignment import (
    ENVELOPE,
    KEY_SPELLING,
    LABEL_SPELLING,
    NULL_FOR_DEFAULT,
    SINGLE_ITEM,
)
from partialjson.typed.align.envelopes import is_field, may_be_enveloped, only_data_key
from partialjson.typed.align.keys import is_given, label_key, wants_default
from partialjson.typed.align.routes import Route, RouteFinder, takers
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import ANYTHING, UNKNOWN, Field, Node

if TYPE_CHECKING:
    from mypy_extensions import i64

_DEEPEST_ROUTE: Final = 4
_FOR_GOOD: Final = 2**40  # no document closes this many values


@final
class _Level:
    """An open container of the text."""

    def __init__(self, node: Node) -> None:
        self.node: Final = node
        self.closes: i64 = 1  # this many of the aligned document's containers
        self.may_be_envelope = False  # no key has yet shown that it is not
        self.is_envelope = False
        self.data_key = ""  # of an envelope that is an object
        self.is_union_member = False


@final
class LiveAligner(DocumentListener):
    def __init__(
        self, root: Node, aligner: Aligner, listener: DocumentListener | None, joins: bool
    ) -> None:
        self.aligned = Builder()
        self.listener = listener
        self.was_reset = False  # the user clears it
        self.repairs: list[tuple[str, Path]] = []
        self.opening: Node | None = None  # how the container that the listener hears of is read
        self._root: Final = root
        self._aligner: Final = aligner
        self._mends: Final = aligner.mends
        self._joins: Final = joins  # more objects may follow the root
        self._written = Builder()
        self._top = _holder_of(root)
        self._levels = [self._top]
        self._field: Field | None = None  # that of the member being read
        self._in_text = False
        self._held: i64 = 0  # how many values are open, from the one that is held inwards
        self._held_node: Node | None = None  # with none, the value is left out
        self._seeks_route = False
        self._opens_envelopes = True
        self._is_held_open = False  # the held object already shows, with no members

    def begin(self, builder: Builder) -> None:
        self._written = builder
        self._opens_envelopes = True
        self._start_over()

    def start(self, key: str | int, kind: str) -> None:
        if self._top.is_envelope and self._shows_no_envelope(key):
            self._read_again()
        if self._seeks_route:
            self._seek_route(kind)
        self._start(key, kind)

    def delta(self, text: str) -> None:
        if self._in_text:
            self.aligned.add_text(text)
            self.aligned.tell_text()

    def end(self, value: object) -> None:
        if self._in_text:
            self._in_text = False
            self.aligned.close_string()
        elif self._held == 0:
            self._close(value)
        else:
            self._held -= 1
            if self._held == 0:
                self._release(value)
            elif self._seeks_route and isinstance(value, str):
                self._seek_route("")

    def scalar(self, key: str | int, value: object) -> None:
        if self._top.is_envelope and self._shows_no_envelope(key):
            self._read_again()  # the builder has this value already
        elif self._held == 0:
            self._take(key, value)
        if self._seeks_route:
            self._seek_route("")

    def replace(self, old: object) -> None:
        if self._held == 0 and self._top.is_union_member:  # the key may be what chose the member
            self._give_up()

    def reset(self) -> None:
        self._withdraw()
        self.aligned = Builder()
        self.repairs = []

    def finish(self, document: object, needs_repairs: bool) -> None:
        """The input has ended, and `document` is what it held, perhaps cut off."""
        written = self._written
        is_whole = written.is_whole() and written.depth == 0
        if is_whole and self._held == 0 and self.aligned.depth == 1:
            self.aligned.close()  # the list of adjacent objects
        if not (needs_repairs or self.repairs or self._held > (1 if written.in_string else 0)):
            return
        value = self._aligner.align(self._root, document).value
        if self.aligned.is_whole() == is_whole and same_value(self.aligned.peek(), value):
            return
        self._withdraw()
        self._start_over()
        if is_whole:
            add_value(self.aligned, 0, value)
        else:
            _add_unfinished(self.aligned, value, written.in_string)

    def _start_over(self) -> None:
        self.aligned = Builder()
        self.aligned.listener = self.listener
        self.repairs = []
        self._top = _holder_of(self._root)
        self._levels = [self._top]
        self._held = 0
        self._in_text = self._seeks_route = self._is_held_open = False
        if self.listener is not None:
            self.listener.begin(self.aligned)

    def _withdraw(self) -> None:
        if self.aligned.has_value():
            self.was_reset = True
            if self.listener is not None:
                self.listener.reset()

    def _shows_no_envelope(self, key: str | int) -> bool:
        if self._held > 0 or not isinstance(key, str):
            return False
        return any([is_field(one, key) for one in takers(self._top.node, True)])

    def _read_again(self) -> None:
        """Start over, and open no envelope before it is whole, so that this happens only once."""
        written = self._written
        self._opens_envelopes = False
        self._withdraw()
        self._start_over()
        self._written = twin = Builder()
        twin.listener = self
        replay(written, twin)
        self._written = written

    def _give_up(self) -> None:
        self._held = _FOR_GOOD
        self._seeks_route = False

    # Members.

    def _start(self, key: str | int, kind: str) -> None:
        node = self._enter(key) if self._held == 0 else None
        if self._held > 0:
            self._held += 1
        elif node is None:
            self._hold(None, False)
        elif kind != STRING:
            self._open(node, kind == OBJECT)
        elif node.target.kind == kinds.TEXT or not self._may_change_text(node):
            self._in_text = True
            self.aligned.open_string()
        else:
            self._hold(node, False)

    def _take(self, key: str | int, value: object) -> None:
        node = self._enter(key)
        if node is None:
            return
        field = self._field
        if value is None and field is not None and self._mends and wants_default(field):
            self._note(NULL_FOR_DEFAULT)
            value = field.default
        if type(value) is node.as_is and not isinstance(value, str):
            self.aligned.add_scalar(value)
        elif value is not MISSING:
            add_value(self.aligned, self.aligned.top.slot(), self._align(node, value))

    def _enter(self, key: str | int) -> Node | None:
        """Give the member at `key` its key in the aligned document, and return its node."""
        top = self._top
        node = top.node
        self._field = None
        if top.is_envelope:
            return None
        if not isinstance(key, str):
            return node.item(key) or (UNKNOWN if len(self._levels) > 1 else None)
        if top.may_be_envelope:
            top.may_be_envelope = False
            if not is_field(node, key):
                self._pop()
                self._hold(node, True)
                self._is_held_open = True
                return None
        frame = self.aligned.top
        frame.key = key
        exact = node.fields.get(key)
        if exact is not None:
            self._field = field = exact[0]
            return UNKNOWN if field.rest or len(exact) > 1 else field.node
        if self._mends and node.kind == kinds.MAPPING:
            label = label_key(node, key)
            if label != key and label not in frame.members:
                frame.key = label
                self._note(LABEL_SPELLING)
        elif self._mends and may_be_enveloped(node):
            meant = node.fields_meant_by(key)
            if len(meant) == 1 and not is_given(meant[0], frame.members):
                self._field = field = meant[0]
                frame.key = field.key
                self._note(KEY_SPELLING)
                return UNKNOWN if field.rest else field.node
        return node.inner

    def _may_change_text(self, node: Node) -> bool:
        return self._mends and not any(
            [one.kind <= kinds.SCALAR or one.is_guarded for one in node.alternatives]
        )

    def _align(self, node: Node, value: object) -> object:
        is_root = self.aligned.depth == 0
        is_item = not (is_root or self.aligned.top.is_object or self._is_held_open)
        alignment = self._aligner.align(node, value, is_root, is_item)
        if alignment.count > 0:
            here = self.aligned.path(not self._is_held_open)
            self.repairs += [(kind, here + path) for kind, path in alignment.repairs]
        return alignment.value

    def _note(self, kind: str) -> None:
        self.repairs.append((kind, self.aligned.path(True)))

    # Containers.

    def _open(self, declared: Node, is_object: bool) -> None:
        node = declared.target
        is_member = node.kind == kinds.UNION
        if node.kind != (kinds.FIELDS if is_object else kinds.ARRAY):
            found = takers(declared, is_object)
            if any([one.kind <= kinds.IGNORED for one in declared.alternatives]):
                node = ANYTHING if node.kind == kinds.ANY else UNKNOWN
            elif len(found) == 1:
                node = found[0]
            else:
                self._hold(declared, True)
                return
        self._open_aligned(node, is_object)
        self._push(node).is_union_member = is_member
        self._top.may_be_envelope = self._mends and may_be_enveloped(node)

    def _open_aligned(self, node: Node, is_object: bool) -> None:
        self.opening = node
        self.aligned.open(ch.CLOSE_BRACE if is_object else ch.CLOSE_BRACKET)
        self.opening = None

    def _close(self, value: Any) -> None:
        level = self._pop()
        if level.is_envelope and not (
            only_data_key(value) == level.data_key if isinstance(value, dict) else len(value) == 1
        ):
            self._give_up()
            return
        for _ in range(level.closes):
            self.aligned.close()

    def _push(self, node: Node) -> _Level:
        self._top = _Level(node)
        self._levels.append(self._top)
        return self._top

    def _pop(self) -> _Level:
        level = self._levels.pop()
        self._top = self._levels[-1]
        return level

    # Values that are held.

    def _hold(self, node: Node | None, seeks_route: bool) -> None:
        self._held = 1
        self._held_node = node
        self._seeks_route = seeks_route

    def _release(self, value: object) -> None:
        self._seeks_route = False
        if self._held_node is None:
            return
        value = self._align(self._held_node, value)
        if not self._is_held_open:
            add_value(self.aligned, self.aligned.top.slot(), value)
            return
        self._is_held_open = False
        for key, member in members(value):
            add_value(self.aligned, key, member)
        self.aligned.close()

    def _seek_route(self, opening: str) -> None:
        frames = self._written.frames
        while self._seeks_route and len(frames) - len(self._levels) <= _DEEPEST_ROUTE:
            assert self._held_node is not None
            is_item = self.aligned.depth > 0 and not self.aligned.top.is_object
            finder = RouteFinder(frames, opening, self._mends)
            route = finder.find(self._held_node, len(self._levels), is_item)
            if route is None or (not self._opens_envelopes and _has_envelope(route)):
                return
            self._follow(route, self._held_node.target.kind == kinds.UNION, frames)
            self._catch_up(frames, not opening)

    def _follow(self, route: Route, is_union_member: bool, frames: list[Frame]) -> None:
        first = len(self._levels)
        closes: i64 = 0
        for step in route:
            node = step.node
            frame = frames[len(self._levels)]
            if step.action == routes.LEAVE_OUT:
                self.repairs.append((ENVELOPE, self.aligned.path(not self._is_held_open)))
                self._push(node).is_envelope = True
                self._top.data_key = frame.key
                self._top.closes = 0
            elif step.action == routes.READ_AS:
                if not self._is_held_open:
                    self._open_aligned(node, frame.is_object)
                self._push(node).closes = 0
                self._top.is_union_member = is_union_member
                closes += 1
            elif step.action == routes.PUT_IN_FIELD:
                self._note(ENVELOPE)
                self._open_aligned(node, True)
                assert node.only_field is not None
                self.aligned.top.key = node.only_field.key
                closes += 1
            else:
                self._note(SINGLE_ITEM)
                self._open_aligned(node, False)
                if self._joins and first == 1:
                    self._top = self._levels[0] = _Level(node)
                else:
                    closes += 1
        # Nothing is whole until the outermost envelope has closed with no other data in it.
        self._levels[first].closes = closes
        self._held = 0
        self._seeks_route = self._is_held_open = False

    def _catch_up(self, frames: list[Frame], is_member_whole: bool) -> None:
        """Read what was held, from the container at the end of the route inwards."""
        last = len(frames) - 1
        for level in range(len(self._levels) - 1, last + 1):
            frame = frames[level]
            open_key = None if level == last and is_member_whole else frame.slot()
            for key, member in members(frame.container()):
                if self._held == 0 and key != open_key:
                    self._take(key, member)
            if level < last:
                self._start(frame.slot(), OBJECT if frames[level + 1].is_object else ARRAY)


def _has_envelope(route: Route) -> bool:
    return any([step.action == routes.LEAVE_OUT for step in route])


def _holder_of(root: Node) -> _Level:
    """Like the builder, we keep the root as the only item of an array."""
    holder = Node(kinds.ARRAY)
    holder.leading = [root]
    return _Level(holder)


def _add_unfinished(builder: Builder, value: object, ends_in_text: bool) -> None:
    """Add `value`, but leave its last part open, and all that is around that."""
    key: Any = 0
    while is_container(value):
        builder.open(ch.CLOSE_BRACE if isinstance(value, dict) else ch.CLOSE_BRACKET)
        parts = members(value)
        if len(parts) == 0:
            return
        key, value = parts.pop()
        for name, part in parts:
            add_value(builder, name, part)
        builder.top.key = key if isinstance(key, str) else ""
    if ends_in_text and isinstance(value, str):
        builder.open_string()
        builder.add_text(value)
        builder.tell_text()
    elif value is not MISSING:
        add_value(builder, key, value)
