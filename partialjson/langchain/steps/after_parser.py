"""The stages of `select` and `select_text` when their inputs are a parser's snapshots.

What they give comes from the snapshots, and at the end is checked against the final value.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from langchain_core.runnables import AddableDict
from pydantic import ValidationError

from partialjson import _views
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.paths import Pattern, exact_path
from partialjson.core.values import MISSING, Path, plain_copy, same_value
from partialjson.langchain.runtime.dumping import to_json_data, to_json_text
from partialjson.langchain.runtime.errors import parser_error
from partialjson.langchain.runtime.parts import is_json, part_at
from partialjson.langchain.runtime.snapshots import Mark, mark_of
from partialjson.langchain.steps.early_matches import EarlyMatches
from partialjson.langchain.steps.walk import Walk, could_become
from partialjson.typed.partial.models import Partial
from partialjson.views.view import ITEMS_OVERTURNED, TEXT_OVERTURNED

_MOVED = "The reply was cut off in a list that a validator changed, so this item may not be whole"


class _Follower:
    """Keeps the last input, and makes sure that the inputs were snapshots of one document."""

    def __init__(self, pattern: Pattern) -> None:
        self._steps = pattern.steps
        self.last: Any = MISSING
        self.mark: Mark | None = None  # the latest
        self._first: Any = MISSING

    def push(self, snapshot: Any) -> Iterable[Any]:
        if self._is_of_another_branch(snapshot):
            return ()
        if self.last is MISSING:
            self._first = snapshot
        self.last = snapshot
        self.mark = mark_of(snapshot) or self.mark
        return () if self.mark and self.mark.run.may_restart else self.read(snapshot)

    def read(self, snapshot: Any) -> Iterable[Any]:
        raise NotImplementedError

    def _is_of_another_branch(self, part: Any) -> bool:
        """`RunnableParallel` and `assign` give one branch at a time, under its key."""
        before = self.last
        for step in self._steps:
            if not isinstance(part, AddableDict):
                break
            if step.key is None or step.any_depth:
                if isinstance(before, AddableDict) and before.keys() - part.keys():
                    raise self.error("The inputs come from several branches: name one in the path")
                break
            if step.key not in part:
                return True
            part, before = part_at(part, (step.key,)), part_at(before, (step.key,))
        return False

    def check_origin(self) -> None:
        first = self._first
        if self.mark or first is self.last or isinstance(first, Partial):
            return
        may_hold_partials = isinstance(first, (dict, list)) and not is_json(first)
        if not (may_hold_partials or could_become(first, self.last)):
            raise self.error(
                "The inputs are not snapshots of one document; to read each of several values, "
                "use one longer path or map_step"
            )

    def error(self, message: str) -> Exception:
        return parser_error(AmbiguousError(message, partial=self.last), to_json_text(self.last))


class SnapshotMatches(_Follower):
    """Gives each match once it is whole."""

    def __init__(self, options: dict[str, Any], path: str | Path, schema: Any) -> None:
        self._pattern = Pattern(path)
        super().__init__(self._pattern)
        self._options = options
        self._schema = schema
        self._early = EarlyMatches(path)
        self._given: dict[Path, Any] = {}

    def read(self, snapshot: Any) -> Iterable[Any]:
        mark = mark_of(snapshot)
        if mark or not self.mark:
            return self._give(self._early.push(snapshot, mark))
        source = self.mark.source
        is_whole = source and not source.schemas and self.mark.run.has_given(snapshot)
        return self._give(self._all_matches()) if is_whole and self._still_holds() else ()

    def finish(self) -> Iterable[Any]:
        self.check_origin()
        if not self._still_holds():
            raise self.error(ITEMS_OVERTURNED)
        mark = mark_of(self.last)
        has_stopped_early = mark.cut is None if mark else isinstance(self.last, Partial)
        return () if has_stopped_early else self._give(self._all_matches())

    def _still_holds(self) -> bool:
        return all(same_value(part_at(self.last, path), item) for path, item in self._given.items())

    def _all_matches(self) -> Iterator[tuple[Path, Any]]:
        for path, item in Walk(self._pattern).matches(self.last, lambda *_: True):
            if not self._is_cut(path):
                yield path, item

    def _is_cut(self, path: Path) -> bool:
        """By the outermost mark on the way, since a parser's value may be a part of the input."""
        part = self.last
        for size in range(len(path) + 1):
            mark = mark_of(part)
            if mark and mark.cut:
                inside = mark.place + path[size:]
                if any(inside[:end] in mark.cut.doubtful for end in range(len(inside) + 1)):
                    raise parser_error(TruncatedError(_MOVED, path=path), to_json_text(self.last))
                return inside in mark.cut.unfinished
            part = part_at(part, path[size : size + 1])
        return False

    def _give(self, matches: Iterable[tuple[Path, Any]]) -> Iterator[Any]:
        for path, item in matches:
            if path not in self._given:
                self._given[path] = item
                yield self._convert(item, path)

    def _convert(self, item: Any, path: Path) -> Any:
        if self._schema is None:
            return plain_copy(item)
        data = item if is_json(item) else to_json_data(item)
        try:
            return _views.validate(self._schema, data, self._options, path)
        except (ParseError, ValidationError) as error:
            raise parser_error(error, to_json_text(item)) from error


class SnapshotText(_Follower):
    """Gives what each snapshot adds to one string."""

    def __init__(self, path: str | Path) -> None:
        super().__init__(Pattern(path))
        self._path = exact_path(path)
        self._given: list[str] = []
        self._size = 0
        self._is_on_track: bool | None = True

    def read(self, snapshot: Any) -> Iterable[Any]:
        text = part_at(snapshot, self._path)
        if not isinstance(text, str) or len(text) < self._size:
            self._is_on_track = None  # it may start again, as another string
            return ()
        if self._is_on_track is None:
            self._is_on_track = text.startswith("".join(self._given))
        elif self._given and not text.endswith(self._given[-1], 0, self._size):
            self._is_on_track = False
        return self._give(text) if self._is_on_track else ()

    def finish(self) -> Iterable[Any]:
        self.check_origin()
        value = part_at(self.last, self._path)
        text = value if isinstance(value, str) else ""
        if not text.startswith("".join(self._given)):
            raise self.error(TEXT_OVERTURNED)
        if not (value is MISSING or value is None or isinstance(value, str)):
            cause = ParseError(f"The value at {self._path} is not a string", path=self._path)
            raise parser_error(cause, to_json_text(self.last))
        return self._give(text)

    def _give(self, text: str) -> list[str]:
        if len(text) == self._size:
            return []
        self._given.append(str(text[self._size :]))
        self._size = len(text)
        return self._given[-1:]
