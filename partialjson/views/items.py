"""Each value that matches a path, the moment that it is whole."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.builder import Builder
from partialjson.core.errors import AmbiguousError
from partialjson.core.options import Settings
from partialjson.core.paths import Pattern
from partialjson.core.replay import replay
from partialjson.core.spelled_number import without_spellings
from partialjson.core.values import MISSING, Path, plain_copy, same_value, value_at
from partialjson.views.document import DocumentView
from partialjson.views.view import DOCUMENT, ITEMS_OVERTURNED, PART_OF_DOCUMENT

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Items(DocumentView):
    """With `drop`, no array outside an item keeps anything.

    `convert` gets each item, which it must not keep, and its path. It gives `MISSING` to skip it.
    """

    def __init__(
        self,
        settings: Settings,
        path: object,
        drop: bool = False,
        convert: Callable[[Any, Path], Any] | None = None,
    ) -> None:
        super().__init__(settings, True)
        self._pattern: Final = Pattern(path)
        self._path = path
        self._drop = drop
        self.convert = convert
        self._builder = self.reader.shown()
        self._states: Final[list[int]] = []  # of each open value
        self._open_matches: i64 = 0
        self._given: Final[dict[Path, Any]] = {}
        self._gave_any = False
        self._revised = False
        self._overturned = False

    def feed(self, chunk: object) -> None:
        self.advance(chunk)
        if self._overturned and self._drop:
            raise self.reader.error(AmbiguousError, ITEMS_OVERTURNED)

    def closed(self) -> None:
        if self._overturned or (self._revised and not self._given_still_holds()):
            raise self.reader.error(AmbiguousError, ITEMS_OVERTURNED)

    def scope(self) -> int:
        return PART_OF_DOCUMENT if self._drop else DOCUMENT

    def result(self) -> Any:
        if self._drop:
            raise RuntimeError("the items were dropped, so there is no final value to collect")
        if self.guide is not None or not self.reader.scan.settings.keeps_spelling:
            return super().result()
        return without_spellings(self.shown().peek())  # the items' schema has had them kept

    def can_slice(self) -> bool:
        return True

    def begin(self, builder: Builder) -> None:
        self._builder = builder
        builder.forgetful = self._drop

    def start(self, key: str | int, kind: str) -> None:
        state = self._state_of(key)
        self._states.append(state)
        if self._pattern.matches(state):
            self._open_matches += 1
            self._builder.forgetful = False

    def end(self, value: object) -> None:
        if self._pattern.matches(self._states.pop()):
            self._open_matches -= 1
            self._builder.forgetful = self._drop and self._open_matches == 0
            self._match(value)

    def scalar(self, key: str | int, value: object) -> None:
        if self._pattern.matches(self._state_of(key)):
            self._match(value)

    def replace(self, old: object) -> None:
        if self._state_of(self._builder.top.key):
            self._revise()

    def reset(self) -> None:
        self._states.clear()
        self._open_matches = 0
        self._overturned = False
        self._revise()

    def _revise(self) -> None:
        if self._drop:  # what was given is gone, so it cannot be checked
            self._overturned = self._gave_any
        elif self._gave_any and not self._revised:
            self._revised = True
            self._recall_given()

    def _recall_given(self) -> None:
        """Up to the first revision, what was given is simply each whole match in the builder."""
        twin = Items(self.reader.scan.settings, self._path)
        twin._revised = True
        twin.convert = _skip
        builder = Builder()
        builder.listener = twin
        twin.begin(builder)
        replay(self._builder, builder)
        self._given.update(twin._given)

    def _state_of(self, key: str | int) -> int:
        if len(self._states) == 0:
            return self._pattern.at_root
        state: int = self._states[-1]
        return self._pattern.advance(state, key) if state else 0

    def _match(self, value: object) -> None:
        if self._overturned or self.refusal is not None:
            return
        if self._revised:
            path = self._builder.path(True)
            earlier = self._given.get(path, MISSING)
            if earlier is not MISSING:
                self._overturned = not same_value(earlier, value)
                return
            self._given[path] = value
        self._gave_any = True
        try:
            item = (
                plain_copy(value)
                if self.convert is None
                else self.convert(value, self._builder.path(True))
            )
        except BaseException as error:
            self.refusal = error
            return
        if item is not MISSING and self.may_give():
            self.out.append(item)

    def _given_still_holds(self) -> bool:
        document = self.shown().peek()
        return all(
            [same_value(value_at(document, path), item) for path, item in self._given.items()]
        )


def _skip(item: object, path: Path) -> object:
    return MISSING
