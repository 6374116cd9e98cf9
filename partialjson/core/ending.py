"""How a reply ended. Only the normal endings are listed: any other word is a cut."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import Final, final

from partialjson.core.errors import ParseError, RefusalError

_TEXT_IS_OVER: Final = ("stop", "end_turn", "complete", "completed")
_NORMAL: Final = (
    *_TEXT_IS_OVER,
    *"stop_sequence tool_calls tool_call tool_use function_call".split(),
)
_WORDS_KEPT: Final = 200


class Outcome(Enum):
    UNSTATED = "unstated"  # by a source that has no finish reasons, such as plain text
    FINISHED = "finished"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    REJECTED = "rejected"  # the provider says to discard the reply


@final
class Ending:
    def __init__(self, outcome: Outcome, word: str) -> None:
        self.outcome: Final = outcome
        self.word: Final = word  # as the provider wrote it
        self.reason: Final[str | None] = word.lower() or None
        # After a stop sequence or a call, the model may have had more to write.
        self.is_finished: Final = word.lower() in _TEXT_IS_OVER
        self.is_cut: Final = outcome is Outcome.CUT_OFF
        self.voids_reply: Final = outcome is Outcome.REFUSED or outcome is Outcome.REJECTED

    def explain(self, message: str) -> str:
        """`message`, with the provider's word for a cut."""
        if not self.is_cut:
            return message
        cause = f"the finish reason is {self.word!r}" if self.word else "no finish reason came"
        return f"{message}; {cause}"

    def void_error(
        self, make: Callable[[type[ParseError], str], ParseError], said: str, refusal: str = ""
    ) -> ParseError:
        """Why the reply is void. With no `refusal`, the end of what was `said` stands in."""
        if self.outcome is Outcome.REJECTED:
            return make(ParseError, f"The provider says to discard the reply: {self.word!r}")
        words = refusal or said[-_WORDS_KEPT:]
        error = make(RefusalError, f"The model refused: {words}" if words else "The model refused")
        assert isinstance(error, RefusalError)
        error.refusal = words
        return error


UNSTATED: Final = Ending(Outcome.UNSTATED, "")


def ending_of(word: object, owed: bool = False) -> Ending:
    """What a finish reason means. If one is `owed`, having none is a lost connection."""
    if word is not None and not isinstance(word, str):
        raise TypeError(f"finish_reason must be a string or None, not {word!r}")
    if not word:
        return Ending(Outcome.CUT_OFF, "") if owed else UNSTATED
    name = word.lower()
    # Adding up LangChain chunks joins a reason that was sent twice.
    name = name[: (name + name).index(name, 1)]
    if name == "refusal":
        return Ending(Outcome.REFUSED, word)
    if name == "schema_enforcement_failed":
        return Ending(Outcome.REJECTED, word)
    return Ending(Outcome.FINISHED if name in _NORMAL else Outcome.CUT_OFF, word)
