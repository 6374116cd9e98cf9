"""The pumps behind `select` and `select_text` when their inputs are a parser's snapshots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from partialjson import _views
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.paths import Pattern, exact_path
from partialjson.core.values import MISSING, Path, plain_copy, same_value
from partialjson.langchain._dumping import to_json_data, to_json_text
from partialjson.langchain._errors import parser_error
from partialjson.langchain._outputs import Snapshot, Unsettled, schema_behind, unmarked
from partialjson.langchain._typed_walk import SettledMatches
from partialjson.langchain._walk import could_become, find, is_json, last_path, whole_matches
from partialjson.typed.partial.models import Partial


class _Follower:
    """Keeps the last input, and makes sure that the inputs were snapshots of one document."""

    def __init__(self) -> None:
        self.last: Any = MISSING
        self._first: Any = MISSING

    def note(self, value: Any) -> None:
        if self.last is MISSING and not isinstance(value, (Snapshot, Partial)):
            self._first = value
        self.last = value

    def check_origin(self) -> None:
        first = self._first
        if first is MISSING or first is self.last:
            return
        may_hold_partials = isinstance(first, (dict, list)) and not is_json(first)
        if not (may_hold_partials or could_become(first, self.last)):
            message = (
                "The inputs are not snapshots of one document; to read each of several values, "
                "use one longer path or map_step"
            )
            raise parser_error(AmbiguousError(message), to_json_text(self.last))


class SnapshotMatches(_Follower):
    """Gives each match once it is whole, and checks them all against the final value."""

    def __init__(self, path: str | Path, schema: Any) -> None:
        super().__init__()
        self._pattern = Pattern(path)
        self._schema = schema
        self._document: object = None
        self._passed: dict[Path, int] = {}
        self._given: dict[Path, Any] = {}
        self._unconfirmed: list[tuple[Path, Any]] = []
        self._is_waiting = False  # for another document or the end, since this one has changed
        self._typed: SettledMatches | None = None

    def push(self, snapshot: Any) -> Iterable[Any]:
        self.note(snapshot)
        if (schema := schema_behind(snapshot)) is not None:
            self._typed = self._typed or SettledMatches(self._pattern, schema)
            return self._give(self._typed.push(snapshot))
        if not isinstance(snapshot, Snapshot):
            return self._push_unmarked(snapshot)
        if snapshot.document is not self._document:
            self._document, self._passed, self._is_waiting = snapshot.document, {}, False
        if self._is_waiting or isinstance(snapshot.open_path, Unsettled):
            return ()
        return self._give(whole_matches(self._pattern, snapshot, snapshot.open_path, self._passed))

    def finish(self) -> Iterable[Any]:
        self.check_origin()
        final = self.last
        open_path = final.open_path if isinstance(final, Snapshot) else None
        if not all(same_value(find(final, path), item) for path, item in self._given.items()):
            raise _overturned("items that were", final)
        if final is MISSING or isinstance(open_path, Unsettled):
            return ()
        self._is_waiting = False
        return self._give(whole_matches(self._pattern, final, open_path, {}))

    def _push_unmarked(self, snapshot: Any) -> Iterable[Any]:
        """Another parser does not say what is open. What is not last, and stays put, is whole."""
        if self._is_waiting or not isinstance(snapshot, (dict, list)):
            return ()
        due = self._unconfirmed
        if not all(is_json(item) and same_value(find(snapshot, path), item) for path, item in due):
            self._is_waiting = True
            return ()
        found = whole_matches(self._pattern, snapshot, last_path(snapshot), self._passed)
        self._unconfirmed = [(path, plain_copy(item)) for path, item in found]
        return self._give(due)

    def _give(self, matches: Iterable[tuple[Path, Any]]) -> Iterator[Any]:
        for path, item in matches:
            if path not in self._given:
                self._given[path] = item = unmarked(item)
                yield self._convert(item)
            elif not same_value(self._given[path], unmarked(item)):
                self._is_waiting = True
                return

    def _convert(self, item: Any) -> Any:
        if self._schema is None:
            return plain_copy(item)
        try:
            return _views.validate(self._schema, item if is_json(item) else to_json_data(item))
        except ValidationError as error:
            raise parser_error(error, to_json_text(item)) from error


class SnapshotText(_Follower):
    """Gives what each snapshot adds to one string."""

    def __init__(self, path: str | Path) -> None:
        super().__init__()
        self._path = exact_path(path)
        self._document: object = None
        self._given: list[str] = []
        self._size = 0
        self._is_on_track = True

    def push(self, snapshot: Any) -> Iterable[Any]:
        self.note(snapshot)
        text = find(snapshot, self._path)
        if not isinstance(text, str) or len(text) <= self._size:
            return ()
        if (document := getattr(snapshot, "document", None)) is not self._document:
            self._document = document
            self._is_on_track = text.startswith("".join(self._given))
        elif self._given and not text.endswith(self._given[-1], 0, self._size):
            self._is_on_track = False
        return self._give(text) if self._is_on_track else ()

    def finish(self) -> Iterable[Any]:
        self.check_origin()
        value = find(self.last, self._path)
        text = value if isinstance(value, str) else ""
        if not text.startswith("".join(self._given)):
            raise _overturned("text that was", self.last)
        if not (value is MISSING or value is None or isinstance(value, str)):
            cause = ParseError(f"The value at {self._path} is not a string", path=self._path)
            raise parser_error(cause, to_json_text(self.last))
        return self._give(text) if len(text) > self._size else ()

    def _give(self, text: str) -> list[str]:
        self._given.append(str(text[self._size :]))
        self._size = len(text)
        return self._given[-1:]


def _overturned(what: str, final: Any) -> Exception:
    cause = AmbiguousError(f"Later text has overturned {what} already given", partial=final)
    return parser_error(cause, to_json_text(final))
