"""One document's value: built in place, told to a listener, and copied into snapshots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core import chars as ch
from partialjson.core.freezing import frozen_copy
from partialjson.core.frozen import FrozenDict, FrozenList
from partialjson.core.growing_text import GrowingText
from partialjson.core.listener import ARRAY, OBJECT, STRING, Listener
from partialjson.core.repairs import Place
from partialjson.core.values import (
    MISSING,
    Path,
    is_container,
    members,
    plain_copy,
    shallow_copy,
    value_at,
)
from partialjson.core.wide import WIDE, WideCopies

if TYPE_CHECKING:
    from mypy_extensions import i64

_NO_MEMBERS: Final[dict[str, Any]] = {}
_NO_ITEMS: Final[list[Any]] = []


@final
class Frame:
    """An open container. An open child container already has its place in it; a string may not."""

    def __init__(self, closer: i64) -> None:
        self.closer: i64 = closer
        self.is_object = closer == ch.CLOSE_BRACE
        self.members: Final[dict[str, Any]] = {} if self.is_object else _NO_MEMBERS
        self.items: Final[list[Any]] = _NO_ITEMS if self.is_object else []
        self.key = ""
        self.place: Place | None = None  # filled in when it is first asked for
        self.count: i64 = 0  # members that are whole
        self.forgets = False  # an array that lets go of each item once it is whole
        self.copies: WideCopies | None = None  # once it is wide, and a snapshot has been taken
        # How it was written.
        self.doubled = False  # opened with two braces
        self.is_guessed = False
        self.indent: i64 = 0  # of the line on which it opened
        self.member_indent: i64 = -1  # of its members that start a line
        self.child_indent: i64 = -1  # of the members of the last container that closed in it

    def slot(self) -> str | int:
        """The key or index of the member that is being read."""
        if self.is_object:
            return self.key
        return int(self.count)

    def container(self) -> object:
        if self.is_object:
            return self.members
        return self.items


@final
class Builder:
    def __init__(self) -> None:
        # The outermost frame is an array whose only item is the root.
        self.top = Frame(ch.END)
        self.frames: Final[list[Frame]] = [self.top]
        self.depth: i64 = 0
        self.text: Final = GrowingText()  # the open string, key or bare word
        self.in_string = False
        self.listener: Listener | None = None
        self.changed = False
        self.revised = False  # a repeated key has replaced a value
        self.sharing = False  # whole containers are read-only, so that snapshots can share them
        self.forgetful = False  # arrays that open now forget their items
        self.forgot = False
        self._has_wide = False
        self._untold: Final = GrowingText()

    def open(self, closer: i64) -> None:
        frame = Frame(closer)
        self._announce(OBJECT if frame.is_object else ARRAY)
        frame.forgets = self.forgetful and not frame.is_object
        self._put(frame.container())
        self.frames.append(frame)
        self.top = frame
        self.depth += 1

    def close(self) -> None:
        frame = self.frames.pop()
        self.depth -= 1
        self.top = parent = self.frames[self.depth]
        value = frame.container()
        if self.sharing:
            value = FrozenDict(frame.members) if frame.is_object else FrozenList(frame.items)
            if parent.is_object:
                parent.members[parent.key] = value
            else:
                parent.items[-1] = value
        if self.listener is not None:
            self.listener.end(value)
        self._count()

    def open_string(self) -> None:
        self._announce(STRING)
        self.in_string = True

    def add_text(self, piece: str) -> None:
        self.text.add(piece)
        if self.in_string:
            self.changed = True
            if self.listener is not None:
                self._untold.add(piece)

    def tell_text(self) -> None:
        """Give the listener the open string's new text, as one delta."""
        if self.listener is not None and not self._untold.is_empty():
            self.listener.delta(self._untold.take())

    def close_string(self) -> str:
        self.tell_text()
        return self._end_string(self.text.take())

    def close_string_as(self, value: str) -> str:
        """The quicker way, for a string that has had no text added."""
        if len(value) > 0:
            self.changed = True
            if self.listener is not None:
                self.text.add(value)  # a listener may read it there
                self.listener.delta(value)
                self.text.take()
        return self._end_string(value)

    def _end_string(self, value: str) -> str:
        self.in_string = False
        self._put(value)
        if self.listener is not None:
            self.listener.end(value)
        self._count()
        return value

    def add_scalar(self, value: object) -> None:
        self._note_change()
        self._put(value)
        if self.listener is not None:
            self.listener.scalar(self.top.slot(), value)
        self._count()

    def set_root(self, value: object) -> None:
        """Take a whole value in place of whatever is open. No listener hears of it."""
        del self.frames[1:]
        self.depth = 0
        self.top = self.frames[0]
        self.top.items[:] = [value]
        self.top.count = 1

    def _announce(self, kind: str) -> None:
        self._note_change()
        if self.listener is not None:
            self.listener.start(self.top.slot(), kind)

    def _note_change(self) -> None:
        self.changed = True
        top = self.top
        if top.is_object and (self.sharing or self.listener is not None) and top.key in top.members:
            self.revised = True
            if self.listener is not None:
                self.listener.replace(top.members[top.key])

    def _put(self, value: object) -> None:
        top = self.top
        if top.is_object:
            top.members[top.key] = value
        else:
            top.items.append(value)

    def _count(self) -> None:
        top = self.top
        top.count += 1
        if top.copies is not None and top.is_object:
            top.copies.whole_keys.append(top.key)
        if top.forgets:
            top.items.pop()
            self.forgot = True

    def has_value(self) -> bool:
        return self.in_string or len(self.frames[0].items) > 0

    def holds_object(self) -> bool:
        root = self.frames[0].items
        return len(root) > 0 and isinstance(root[0], dict)

    def is_whole(self) -> bool:
        return self.frames[0].count > 0

    def path(self, to_member: bool) -> Path:
        """The path of the innermost open container, or of the member being read in it."""
        stop = self.depth + 1 if to_member else self.depth
        return tuple([self.frames[level].slot() for level in range(1, stop)])

    def place(self) -> Place | None:
        """Where the innermost open container is. It shares all that it can with earlier places."""
        level = self.depth
        while level > 1 and self.frames[level].place is None:
            level -= 1
        while level < self.depth:
            parent = self.frames[level]
            level += 1
            self.frames[level].place = Place(parent.place, parent.slot())
        return self.top.place

    def is_complete(self, path: Path) -> bool:
        if self.is_whole():
            return value_at(self.peek(), path) is not MISSING
        open_path = self.path(self.in_string)
        if path == open_path[: len(path)] or (
            self.in_string and path[: len(open_path)] == open_path
        ):
            return False
        return value_at(self.frames[0].items, (0, *path)) is not MISSING

    def peek(self, level: i64 = 0) -> Any:
        """The unfinished value that frame `level` holds. Only its open containers are copied."""
        if self.depth > level:
            return self._copy_open(level, False)
        if self.in_string:
            return self.text.read()
        return self.top.items[-1] if self.top.items else None

    def _copy_open(self, level: i64, is_snapshot: bool) -> object:
        child = self.text.read() if self.in_string else MISSING
        depth = self.depth
        if self.in_string and self.top.is_object and self.top.count > 0:
            # Put in first, or each copy would have to grow to take the key.
            self.top.members[self.top.key] = child
        while depth > level:
            frame = self.frames[depth]
            if is_snapshot and frame.count > WIDE and not frame.forgets:
                child = self._share_wide(frame, child)
            elif frame.is_object:
                if frame.count == 0 and child is not MISSING:
                    child = {frame.key: child}  # quicker than a copy
                else:
                    copy = frame.members.copy()
                    if depth < self.depth:
                        copy[frame.key] = child
                    child = copy
            else:
                items = frame.items.copy()
                if depth < self.depth:
                    items[len(items) - 1] = child
                elif child is not MISSING:
                    items.append(child)
                child = items
            depth -= 1
        return child

    def _share_wide(self, frame: Frame, child: object) -> object:
        if frame.copies is None:
            frame.copies = WideCopies(FrozenDict if frame.is_object else FrozenList)
            self._has_wide = True
        if frame.is_object:
            return frame.copies.copy_dict(frame.members, frame.key, child)
        return frame.copies.copy_list(frame.items, frame.count, child)

    def snapshot(self) -> Any:
        """The value so far, safe to hand out: copies of open containers around whole ones."""
        if not self.sharing:
            self.start_sharing()
        if self._has_wide:
            for frame in self.frames:
                if frame.copies is not None:
                    frame.copies.reclaim()
        return self._copy_open(0, True) if self.depth > 0 else shallow_copy(self.peek())

    def plain(self) -> Any:
        return plain_copy(self.peek())

    def start_sharing(self) -> None:
        self.sharing = True
        for level, frame in enumerate(self.frames):
            container: Any = frame.container()
            open_child = self.frames[level + 1].container() if level < self.depth else None
            for key, child in members(container):
                if is_container(child) and child is not open_child:
                    container[key] = frozen_copy(child)
