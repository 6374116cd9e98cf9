"""The containers of a partial that are still open."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from partialjson.core.frozen import FrozenDict, FrozenList
from partialjson.core.values import MISSING
from partialjson.core.wide import WIDE, WideCopies
from partialjson.typed.partial.factory import PartialFactory
from partialjson.typed.partial.shared import SharedDict, SharedList, SharedSet
from partialjson.typed.partial.whole_values import WholeValues
from partialjson.typed.schema.node import ANYTHING, LEFT_OUT, Field, Node

if TYPE_CHECKING:
    from mypy_extensions import i64


class OpenContainer:
    def __init__(self, node: Node, wholes: WholeValues) -> None:
        self.node = node
        self.wholes = wholes
        self.roots: list[PartialFactory] | None = None  # the RootModels around it, outermost first
        self.replaced = False  # a value that was shown has been replaced
        self.copies: WideCopies | None = None  # once it is wide

    def enter(self, key: Any) -> Node | None:
        """The member at `key` starts. Gives its node, or `None` if it has to be whole first."""
        return None

    def put(self, value: object) -> None:
        """The member that was entered has grown to be `value`."""
        raise NotImplementedError

    def take(self, key: Any, value: object) -> bool:
        """A member has come whole, as JSON. Returns whether it shows."""
        return self._take(self.enter(key), value)

    def forget(self, key: Any) -> None:
        """The member at `key` is about to be given again."""

    def show(self, child: object) -> object:
        """A new partial of this, with `child` as the open member unless that is `MISSING`."""
        raise NotImplementedError

    def finish(self) -> object:
        """The read-only partial that all later snapshots share."""
        raise NotImplementedError

    def _take(self, node: Node | None, value: object) -> bool:
        member = self.wholes.partial(node or LEFT_OUT, value)
        if member is not MISSING:
            self.put(member)
        return member is not MISSING

    def _show_dict(self, members: dict[Any, Any], key: object, child: object) -> object:
        """A copy of a dict that may have any number of keys, with the open `child` at `key`."""
        if len(members) > WIDE:
            self.copies = self.copies or WideCopies(
                FrozenDict if self.node is ANYTHING else SharedDict
            )
            return self.copies.copy_dict(members, key, child)
        copy = members.copy()
        if child is not MISSING:
            copy[key] = child
        return copy


@final
class OpenRoot(OpenContainer):
    """Holds the one root value."""

    def __init__(self, node: Node, wholes: WholeValues) -> None:
        super().__init__(node, wholes)
        self._value: object = MISSING

    def put(self, value: object) -> None:
        self._value = value

    def show(self, child: object) -> object:
        return self._value if child is MISSING else child

    def enter(self, key: Any) -> Node | None:
        return self.node

    def take(self, key: Any, value: object) -> bool:
        self._value = self.wholes.partial(self.node, value)
        return self._value is not MISSING


@final
class OpenList(OpenContainer):
    """`None` stands for an item that does not show, once a later one does, so indexes hold."""

    def __init__(self, node: Node, wholes: WholeValues) -> None:
        super().__init__(node, wholes)
        self._items: list[object] = []
        self._index: i64 = 0

    def enter(self, key: Any) -> Node | None:
        self._index = key
        return self.node.item(self._index)

    def put(self, value: object) -> None:
        self._fill_gap()
        self._items.append(value)

    def show(self, child: object) -> object:
        if child is not MISSING:
            self._fill_gap()
        if len(self._items) > WIDE and self.node.collection is list:
            self.copies = self.copies or WideCopies(
                FrozenList if self.node is ANYTHING else SharedList
            )
            return self.copies.copy_list(self._items, len(self._items), child)
        items = self._items.copy()
        if child is not MISSING:
            items.append(child)
        return tuple(items) if self.node.collection is tuple else items

    def finish(self) -> object:
        if self.node.collection is tuple:
            return tuple(self._items)
        return FrozenList(self._items) if self.node is ANYTHING else SharedList(self._items)

    def _fill_gap(self) -> None:
        while len(self._items) < self._index:
            self._items.append(None)


@final
class OpenSet(OpenContainer):
    """An item that grew would be another item, so each comes whole."""

    def __init__(self, node: Node, wholes: WholeValues) -> None:
        super().__init__(node, wholes)
        self._items: set[object] = set()

    def take(self, key: Any, value: object) -> bool:
        item = self.wholes.partial(self.node.inner or ANYTHING, value)
        size = len(self._items)
        try:
            if item is not MISSING:
                self._items.add(item)
        except TypeError:  # it has no hash
            return False
        is_new = len(self._items) > size
        if is_new and self.copies is not None:
            self.copies.whole_keys.append(item)
        return is_new

    def show(self, child: object) -> object:
        if len(self._items) > WIDE and self.node.collection is set:
            self.copies = self.copies or WideCopies(SharedSet)
            return self.copies.copy_set(self._items)
        return set(self._items) if self.node.collection is set else frozenset(self._items)

    def finish(self) -> object:
        return SharedSet(self._items) if self.node.collection is set else frozenset(self._items)


@final
class OpenMapping(OpenContainer):
    def __init__(self, node: Node, wholes: WholeValues) -> None:
        super().__init__(node, wholes)
        self._members: dict[Any, object] = {}
        self._key: Any = ""

    def enter(self, key: Any) -> Node | None:
        if self.node.keys is not None:
            key = self.wholes.key(self.node, key)
            if key is MISSING:
                return None
            self.replaced = self.replaced or key in self._members  # as "1" and "01" are one int
        self._key = key
        return self.node.inner

    def put(self, value: object) -> None:
        self._members[self._key] = value
        if self.copies is not None:
            self.copies.whole_keys.append(self._key)

    def forget(self, key: Any) -> None:
        if self.enter(key) is not None:
            self._members.pop(self._key, None)
            self.copies = None

    def show(self, child: object) -> object:
        return self._show_dict(self._members, self._key, child)

    def finish(self) -> object:
        return FrozenDict(self._members) if self.node is ANYTHING else SharedDict(self._members)


@final
class OpenModel(OpenContainer):
    """A model or dataclass; or, with no factory, a TypedDict."""

    def __init__(self, node: Node, wholes: WholeValues) -> None:
        super().__init__(node, wholes)
        factory = node.factory
        self._values: dict[str, Any] = {} if factory is None else factory.blank.copy()
        self._extras: dict[str, Any] | None = None
        if factory is not None and factory.takes_extras:
            self._extras = {}
        self._ranks: dict[str, int] = {}  # of the alias that gave each field on show
        # The same names, as snapshots share them. Extra keys are too many to remember.
        self._given = None if factory is None or factory.takes_extras else factory.none_given
        self._given_copies: WideCopies | None = None
        self._name = ""
        self._rank: i64 = 0
        self._is_extra = False

    def enter(self, key: Any) -> Node | None:
        fields = self.node.fields.get(key)
        if fields is None:
            return self._enter_extra(key)
        field = fields[0]
        return None if len(fields) > 1 or field.rest else self._enter_field(field)

    def put(self, value: object) -> None:
        self._mark()
        if self._is_extra and self._extras is not None:
            self._extras[self._name] = value
        else:
            self._values[self._name] = value
        if self.copies is not None and (self._is_extra or self._extras is None):
            self.copies.whole_keys.append(self._name)

    def take(self, key: Any, value: object) -> bool:
        fields = self.node.fields.get(key)
        if fields is None:
            return self._take(self._enter_extra(key), value)
        shows = False
        for field in fields:
            part = _follow(value, field.rest) if field.rest else value
            if part is not MISSING and self._take(self._enter_field(field), part):
                shows = True
        return shows

    def forget(self, key: Any) -> None:
        fields = self.node.fields.get(key)
        if fields is None and self._enter_extra(key) is not None:
            self._clear()
        for field in fields or []:
            self._enter_field(field)

    def show(self, child: object) -> object:
        if child is not MISSING:
            self._mark()
        factory = self.node.factory
        if factory is None:
            return self._show_dict(self._values, self._name, child)
        extras: object = None
        if self._extras is not None:
            extras = self._show_dict(self._extras, self._name, child if self._is_extra else MISSING)
        values = self._values.copy()
        if child is not MISSING and not (self._is_extra and extras is not None):
            values[self._name] = child
        return factory.instance(values, self._given_names(), extras)

    def finish(self) -> object:
        factory = self.node.factory
        if factory is None:
            return SharedDict(self._values)
        extras = None if self._extras is None else SharedDict(self._extras)
        return factory.instance(self._values, self._given_names(), extras)

    def _enter_field(self, field: Field) -> Node | None:
        self._name = field.name
        self._rank = field.rank
        self._is_extra = False
        if field.name in self._ranks:
            if self._ranks[field.name] < field.rank:
                return None
            self._clear()
        return field.node

    def _enter_extra(self, key: str) -> Node | None:
        factory = self.node.factory
        if self.node.inner is LEFT_OUT or (factory is not None and key in factory.blank):
            return None
        self._name = key
        self._rank = 0
        self._is_extra = True
        return self.node.inner

    def _mark(self) -> None:
        if self._name not in self._ranks:
            self._ranks[self._name] = self._rank
            if self._given is not None:
                self._given = self._given.plus(self._name, self._ranks)
            elif self._given_copies is not None:
                self._given_copies.whole_keys.append(self._name)

    def _clear(self) -> None:
        if self._ranks.pop(self._name, None) is None:
            return
        self.replaced = True
        self._given = self.copies = self._given_copies = None
        if self.node.factory is None:
            del self._values[self._name]
        elif self._is_extra and self._extras is not None:
            del self._extras[self._name]
        else:
            self._values[self._name] = self.node.factory.blank[self._name]

    def _given_names(self) -> object:
        if self._given is not None:
            return self._given.names
        if len(self._ranks) <= WIDE:
            return SharedSet(self._ranks)
        self._given_copies = self._given_copies or WideCopies(SharedSet)
        self._given_copies.reclaim()
        return self._given_copies.copy_set(self._ranks)


def _follow(value: Any, path: tuple[Any, ...]) -> object:
    """As `AliasPath` does, where an index may count from the end."""
    for key in path:
        if not isinstance(value, dict if isinstance(key, str) else list):
            return MISSING
        try:
            value = value[key]
        except LookupError:
            return MISSING
    return value
