"""Only an agent's final answer, as it arrives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core import chars as ch
from partialjson.core.ending import Ending
from partialjson.core.errors import (
    AmbiguousError,
    NoFinalAnswerError,
    TruncatedError,
)
from partialjson.core.markup import split
from partialjson.core.markup.split import Piece
from partialjson.core.options import Settings
from partialjson.core.repairs import Repair
from partialjson.views.answer.action import Action
from partialjson.views.answer.prefix import Lead, Prefix, skeleton
from partialjson.views.split_view import SplitView
from partialjson.views.view import SEVERAL_MESSAGES

if TYPE_CHECKING:
    from mypy_extensions import i64

# What is being read.
_PROSE: Final = 0
_AFTER_BRACE: Final = 1
_ACTION: Final = 2
_PHASE_START: Final = 3
_ANSWER: Final = 4

_PIECE: Final = 1024
_TOOL_INPUT: Final = "Action Input:"
# A model that is told to write thoughts and actions puts them in the final_answer phase too.
_AGENT_OPENINGS: Final = tuple('Thought: Action: {"action ```{"action ```json{"action'.split())
_ONLY_REASONING: Final = "A closing tag shows that the answer already given was only reasoning"


@final
class FinalAnswer(SplitView):
    """The answer follows `prefix`, or is a JSON action's input, or is a final_answer phase."""

    def __init__(
        self, options: dict[str, Any], prefix: object = "Final Answer:", stream_prefix: bool = False
    ) -> None:
        super().__init__(Settings({**options, "extract": False}))
        if options.get("schema") is not None:
            raise TypeError(
                "a final answer is text, so it takes no schema; parse that text with one"
            )
        self._prefix = Prefix(prefix)
        self._stream_prefix = stream_prefix
        self._repairs: list[Repair] = []
        self._answered = False
        self._state: i64 = _PROSE
        self._recent = ""  # the last of the prose, or text that is held until it shows what it is
        self._in_tool_input = False
        self._action: Action | None = None
        self._lead: Lead | None = None

    def read_piece(self, piece: Piece) -> None:
        """Markup inside the answer is part of it."""
        action = self._action
        if piece.kind == split.WAS_REASONING and (self._answered or self.given):
            raise self.error(AmbiguousError, _ONLY_REASONING)
        if piece.kind == split.CONTENT or self._state == _ANSWER or (action and action.is_final):
            self._read(piece.text)
        elif self._state != _PHASE_START:
            self._go_to(_PROSE)

    def begin_answer(self) -> None:
        if not self._answered:
            self.start_over()
            self._go_to(_PHASE_START)

    def start_over(self) -> None:
        if self._answered or self.given:
            raise self.error(AmbiguousError, SEVERAL_MESSAGES)
        super().start_over()
        self._go_to(_PROSE)

    def close(self, ending: Ending) -> None:
        super().close(ending)
        if self._state == _PHASE_START and self._recent:
            self._begin_answer(self._recent)
        if self._state == _ANSWER:
            self._end_answer(ending)
        elif self._action is not None and self._action.is_final:
            try:
                self._action.close(ending)
            finally:
                self._show_action(self._action)
            self._end_action(self._action)
        if not self._answered:
            kind = TruncatedError if ending.is_cut else NoFinalAnswerError
            raise self.error(kind, ending.explain("The reply ends with no final answer"))

    def repairs(self) -> list[Repair]:
        return self._repairs.copy()

    def _read(self, text: str) -> None:
        i: i64 = 0
        while i < len(text):
            if self._state == _ANSWER:
                self._read_answer(text[i:] if i else text)
                return
            if self._state == _PROSE:
                i = self._read_prose(text, i)
            elif self._state == _AFTER_BRACE:
                i = self._read_after_brace(text, i)
            elif self._state == _ACTION:
                i = self._read_action(text, i)
            else:
                self._read_phase_start(text[i:])
                return

    def _read_prose(self, text: str, i: i64) -> i64:
        """Read up to the next character that can end a prefix, or open an action."""
        start = i
        last: i64 = ord(self._prefix.last)
        c: i64 = 0
        while i < len(text):
            c = ord(text[i])
            i += 1
            if c == last or c == ch.COLON or c == ch.OPEN_BRACE:
                break
            if c == ch.NEWLINE:
                self._in_tool_input = False
        recent = self._recent + text[start:i]
        reach = self._prefix.reach
        self._recent = recent = recent[-2 * reach :] if len(recent) > 3 * reach else recent
        written = self._prefix.ending(recent) if c == last else ""
        if written and not (self._answered or self._in_tool_input):
            self._lead = None if self._stream_prefix else Lead(written)
            self._begin_answer(written if self._stream_prefix else "")
        elif c == ch.COLON and recent.endswith(_TOOL_INPUT):
            self._in_tool_input = True
        elif c == ch.OPEN_BRACE:
            self._state = _AFTER_BRACE
            self._recent = "{"
        return i

    def _read_after_brace(self, text: str, i: i64) -> i64:
        c = text[i]
        if c.isspace() and len(self._recent) < _PIECE:
            self._recent += c
            return i + 1
        self._state = _PROSE
        if c in "\"'“a":
            self._state = _ACTION
            self._action = Action(self.settings, self._stream_prefix)
            self._action.read(self._recent)
            self._recent = ""
        return i

    def _read_action(self, text: str, i: i64) -> i64:
        action = self._action
        assert action is not None
        stop: i64 = text.find("}", i, i + _PIECE) + 1
        if stop == 0:
            stop = min(i + _PIECE, len(text))
        try:
            after = action.read(text[i:stop])
        finally:
            self._show_action(action)
        if action.is_over:
            self._end_action(action)
            self._read(after[: max(len(after) - (stop - i), 0)])
            return max(stop - len(after), i)
        return stop

    def _show_action(self, action: Action) -> None:
        if action.is_final and not self._answered:
            self.give("".join(action.out))
            action.out.clear()

    def _end_action(self, action: Action) -> None:
        self._action = None
        self._state = _PROSE
        if not action.is_final:
            return
        action.check()
        if not self._answered:
            self._answered = True
            self._repairs = action.repairs()
        elif "".join(action.out) != self.result():
            raise self.error(AmbiguousError, "The reply holds several final answers")

    def _read_phase_start(self, text: str) -> None:
        self._recent = held = self._recent + text
        head = skeleton(held[:_PIECE])
        openings = [self._prefix.skeleton, *_AGENT_OPENINGS]
        if any([head.startswith(opening) for opening in openings]):
            self._go_to(_PROSE)
            self._read(held)
        elif len(held) >= _PIECE or not any([opening.startswith(head) for opening in openings]):
            self._begin_answer(held)

    def _begin_answer(self, text: str) -> None:
        self._state = _ANSWER
        self._answered = True
        self.give(text)

    def _read_answer(self, text: str) -> None:
        lead = self._lead
        if lead is not None:
            text = lead.trim(text)
            if lead.is_over():
                self._lead = None
        self.give(text)

    def _end_answer(self, ending: Ending) -> None:
        if self._lead is not None:
            self.give(self._lead.rest())
        if not ending.is_cut:
            return
        if not self.settings.allow_truncated:
            message = ending.explain("The reply is cut off in its final answer")
            raise self.error(TruncatedError, message + " (allow_truncated=True accepts that)")
        self._repairs.append(repair := Repair("truncated", self.splitter.source.size, ()))
        if self.settings.on_repair is not None:
            self.settings.on_repair(repair)

    def _go_to(self, state: i64) -> None:
        self._state = state
        self._recent = ""
        self._in_tool_input = False
        self._action = None
