"""Copying and comparing JSON values of any depth, without recursion."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

Path = tuple[str | int, ...]

MISSING: Final = object()


def is_container(value: object) -> bool:
    return isinstance(value, dict) or isinstance(value, list)


def shallow_copy(value: object) -> Any:
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, list):
        return list(value)
    return value


def plain_copy(value: object) -> Any:
    """A deep copy made of plain dicts and lists."""
    copy = shallow_copy(value)
    if copy is not value:
        unshare(copy)
    return copy


def unshare(root: object) -> None:
    """Swap every container inside `root` for a plain copy of it."""
    waiting: list[object] = [root]
    for parent in waiting:  # it grows as we go
        if isinstance(parent, dict):
            for key, child in parent.items():
                if is_container(child):
                    parent[key] = copy = shallow_copy(child)
                    waiting.append(copy)
        elif isinstance(parent, list):
            i: i64 = 0
            while i < len(parent):
                if is_container(parent[i]):
                    parent[i] = copy = shallow_copy(parent[i])
                    waiting.append(copy)
                i += 1


def members(container: Any) -> list[tuple[Any, Any]]:
    """A container's keys or indexes, each with its value."""
    return list(container.items() if isinstance(container, dict) else enumerate(container))


def same_value(left: object, right: object) -> bool:
    """Equality as JSON has it: 1, 1.0 and True all differ, and NaN is itself."""
    waiting: list[tuple[Any, Any]] = [(left, right)]
    while waiting:
        a, b = waiting.pop()
        if a is b:
            continue
        if isinstance(a, dict):
            if not isinstance(b, dict) or len(a) != len(b):
                return False
            for key, child in a.items():
                waiting.append((child, b.get(key, MISSING)))
        elif isinstance(a, list):
            if not isinstance(b, list) or len(a) != len(b):
                return False
            waiting.extend(zip(a, b, strict=True))
        elif type(a) is not type(b) or (a != b and (a == a or b == b)):
            return False
    return True


def is_part_of(part: object, whole: object) -> bool:
    """Whether `part` is a container somewhere in `whole`, or some members of an object there."""
    waiting: list[Any] = [whole]
    while waiting:
        here = waiting.pop()
        if isinstance(here, dict) and isinstance(part, dict):
            if same_value(part, {key: here.get(key, MISSING) for key in part}):
                return True
        elif same_value(part, here):
            return True
        if is_container(here):
            waiting.extend([child for _, child in members(here) if is_container(child)])
    return False


def value_at(value: object, path: Path) -> Any:
    """The value at `path`, or `MISSING`."""
    for key in path:
        if isinstance(value, dict):
            value = value.get(key, MISSING)
        elif isinstance(value, list) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            return MISSING
    return value
