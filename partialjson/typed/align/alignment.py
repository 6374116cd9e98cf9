"""One reading of a value under a schema: what it became, what that took, and what is in doubt."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core.values import MISSING, Path
from partialjson.typed.align.strays import Stray

if TYPE_CHECKING:
    from mypy_extensions import i64

ENCODED_JSON: Final = "encoded_json"
ENVELOPE: Final = "envelope"
KEY_SPELLING: Final = "key_spelling"
LABEL_SPELLING: Final = "label_spelling"
NULL_FOR_DEFAULT: Final = "null_for_default"
NUMBER_SPELLING: Final = "number_spelling"
SINGLE_ITEM: Final = "single_item"


@final
class Doubt:
    """Why a reading must not be given. With no `message`, it is a number with a leading zero."""

    def __init__(self, path: Path, message: str, value: object) -> None:
        self.path = path
        self.message = message
        self.value = value


@final
class Alignment:
    """Its paths start at its own value, and are those of the aligned value."""

    def __init__(self, is_root: bool, is_item: bool, lists_repairs: bool) -> None:
        self.written: object = MISSING
        self.value: object = MISSING
        self.repairs: list[tuple[str, Path]] = []  # empty if they are not listed
        self.count: i64 = 0  # of repairs
        self.dropped: i64 = 0  # keys that are no field
        self.doubt: Doubt | None = None
        self.stray: Stray | None = None  # the first
        self.has_no_field = False  # it is an object with members, of which none is a field
        self.is_bare_list = False
        self.is_json = True  # no number in it has to reach pydantic as Python data
        self.is_too_deep = False
        self.lacks_spelling = False  # it needs a number's text, which was not kept
        self.path: Final[list[str | int]] = []  # of the part that is being aligned
        self._is_root: Final = is_root
        self._is_item: Final = is_item
        self._lists_repairs: Final = lists_repairs

    def is_at_root(self) -> bool:
        return self._is_root and len(self.path) == 0

    def is_at_item(self) -> bool:
        return isinstance(self.path[-1], int) if len(self.path) > 0 else self._is_item

    def is_telling_object(self) -> bool:
        """Whether the value is an object with something in it that the schema knows."""
        value = self.value
        return (
            isinstance(value, dict) and (len(value) > 0 or self.count > 0) and not self.has_no_field
        )

    def has_leading_zero(self) -> bool:
        return self.doubt is not None and not self.doubt.message

    def note(self, kind: str) -> None:
        self.count += 1
        if self._lists_repairs:
            self.repairs.append((kind, tuple(self.path)))

    def note_leading_zero(self) -> None:
        self.doubt = self.doubt or Doubt(tuple(self.path), "", None)

    def refuse(self, key: str | None, message: str, value: object) -> None:
        path = tuple(self.path) if key is None else (*self.path, key)
        self.doubt = self.doubt or Doubt(path, message, value)

    def adopt(self, trial: Alignment) -> object:
        """Take `trial` as the reading of the part that is being aligned, and give its value."""
        here = tuple(self.path)
        self.repairs += [(kind, here + path) for kind, path in trial.repairs]
        self.count += trial.count
        self.dropped += trial.dropped
        self.is_json = self.is_json and trial.is_json
        self.is_too_deep = self.is_too_deep or trial.is_too_deep
        doubt = trial.doubt
        if doubt is not None and self.doubt is None:
            self.doubt = Doubt(here + doubt.path, doubt.message, doubt.value)
        if trial.stray is not None and self.stray is None:
            self.stray = trial.stray.under(here)
        if len(here) == 0:
            self.has_no_field = trial.has_no_field
            self.is_bare_list = trial.is_bare_list
        return trial.value

    def inside(self, kind: str, value: object, key: str | int | None = None) -> Alignment:
        """The reading `value`, which has this one at `key` after a repair of this kind."""
        outer = Alignment(self._is_root, self._is_item, self._lists_repairs)
        outer.note(kind)
        outer.path.extend([] if key is None else [key])
        outer.adopt(self)
        outer.value = value
        return outer

    def loss(self) -> tuple[bool, int, bool]:
        return self.has_no_field, self.dropped, self.count > 0

    def cost(self) -> tuple[tuple[bool, int, bool], int]:
        return self.loss(), self.count
