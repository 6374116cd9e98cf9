"""The text of one call's arguments, whether a server sends each piece or all of it each time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core.errors import AmbiguousError, LimitError
from partialjson.core.growing_text import GrowingText
from partialjson.views.calls.padding import skip_lead
from partialjson.views.calls.repeats import is_valid

if TYPE_CHECKING:
    from mypy_extensions import i64

_PLACEHOLDERS: Final = ("", "{}", "null", '""')
_UNCLEAR: Final = "Some fragments send them again from their start, and others do not"


@final
class RawText:
    """A fragment that starts with all the text so far may resend it, or nest the same keys.

    So it is held until the next fragment shows which, or else the end of the call does.
    """

    def __init__(self, max_chars: i64) -> None:
        self.text: Final = GrowingText()
        self.size: i64 = 0
        self._max_chars: Final[i64] = max_chars
        self._start: i64 = 0  # after any placeholders
        self._held: Final[list[str]] = []
        self._held_size: i64 = 0
        self._resends = False

    def add(self, fragment: str, may_resend: bool) -> str:
        """Take a fragment, and return the text that is now known to be new."""
        known = self.size - self._start
        if known == 0 and fragment.strip() in _PLACEHOLDERS:
            self._start += len(fragment)
        elif len(self._held) > 0:
            return self._add_after_held(fragment)
        elif may_resend and 0 < known <= len(fragment) and fragment.startswith(self._so_far()):
            return self._extend(fragment[known:]) if self._resends else self._hold(fragment)
        elif self._resends:
            if skip_lead(fragment):
                raise AmbiguousError(_UNCLEAR)
            return ""
        return self._extend(fragment)

    def close(self, is_cut: bool) -> str:
        """The last of the new text. What is in doubt at a cut is left out."""
        if len(self._held) == 0 or is_cut:
            return ""
        so_far, last, joined = self._so_far(), self._held[-1], self._release()
        if is_valid(so_far + joined):
            return self._extend(joined)
        if last == so_far or is_valid(last):
            return self._extend(last[len(so_far) :])
        raise AmbiguousError(_UNCLEAR)

    def _add_after_held(self, fragment: str) -> str:
        last, known = self._held[-1], self.size - self._start
        if not fragment.startswith(last):
            if last.endswith("}") and "}" not in fragment and is_valid(last + fragment):
                return self._hold(self._held.pop() + fragment)  # padding shows nothing
            return self._extend(self._release() + fragment)
        if not known < len(last) < len(fragment):
            return self._hold(fragment)
        self._release()
        self._resends = True
        return self._extend(fragment[known:])

    def _so_far(self) -> str:
        return self.text.read()[self._start :]

    def _hold(self, fragment: str) -> str:
        self._held.append(fragment)
        self._held_size += len(fragment)
        self._check(self._held_size)
        return ""

    def _release(self) -> str:
        joined = "".join(self._held)
        self._held.clear()
        self._held_size = 0
        return joined

    def _extend(self, text: str) -> str:
        self._check(self.size + len(text))
        self.size += len(text)
        self.text.add(text)
        return text

    def _check(self, size: i64) -> None:
        if size > self._max_chars:
            raise LimitError(f"They are longer than max_chars={self._max_chars}")
