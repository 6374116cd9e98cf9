"""How a reply ended. Only the normal endings are listed: any other word is a cut."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import Final, final

from partialjson.core.errors import ParseError, RefusalError

WORDS_KEPT: Final = 200
# `eos` is Together's word, and `eos_token` is Text Generation Inference's.
_TEXT_IS_OVER: Final = frozenset("stop end_turn complete completed eos eos_token".split())
_CALLS: Final = "tool_calls tool_call tool_use function_call".split()
_TOKEN_LIMITS: Final = """length max_tokens max_output_tokens model_length context_exceeded
    model_context_window_exceeded""".split()
# Our word for each of theirs, in lower case.
_REASONS: Final = {
    **dict.fromkeys([*_TEXT_IS_OVER, "stop_sequence"], "stop"),
    **dict.fromkeys(_CALLS, "tool_calls"),
    **dict.fromkeys(_TOKEN_LIMITS, "length"),
    # After Bedrock's guardrail, the text is the guardrail's own.
    **dict.fromkeys(["refusal", "guardrail_intervened"], "refusal"),
}
_NOT_YET: Final = ("", "null", "finish_reason_unspecified")  # sent while a reply goes on


class Outcome(Enum):
    UNSTATED = "unstated"  # by a source that has no finish reasons, such as plain text
    FINISHED = "finished"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    REJECTED = "rejected"  # the provider says to discard the reply


@final
class Ending:
    def __init__(self, outcome: Outcome, word: str, reason: str | None = None) -> None:
        self.outcome: Final = outcome
        self.word: Final = word  # as the provider wrote it
        self.reason: Final = reason  # "stop", "tool_calls", "length", "refusal", or else the word
        # After a stop sequence or a call, the model may have had more to write.
        self.is_finished: Final = word.lower() in _TEXT_IS_OVER
        self.is_cut: Final = outcome is Outcome.CUT_OFF
        self.voids_reply: Final = outcome is Outcome.REFUSED or outcome is Outcome.REJECTED

    def after_calls(self) -> Ending:
        """This ending of a message that has calls, for which some providers have no word."""
        return Ending(self.outcome, self.word, "tool_calls") if self.reason == "stop" else self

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
        words = refusal or said[-WORDS_KEPT:]
        error = make(RefusalError, f"The model refused: {words}" if words else "The model refused")
        assert isinstance(error, RefusalError)
        error.refusal = words
        return error


UNSTATED: Final = Ending(Outcome.UNSTATED, "")
_LOST: Final = Ending(Outcome.CUT_OFF, "")
_OUTCOMES: Final = {
    "stop": Outcome.FINISHED,
    "tool_calls": Outcome.FINISHED,
    "refusal": Outcome.REFUSED,
    "schema_enforcement_failed": Outcome.REJECTED,
}


def ending_of(word: object, owed: bool = False) -> Ending:
    """What a finish reason means. If one is `owed`, having none is a lost connection."""
    if isinstance(word, Enum):
        word = word.value
    if word is not None and not isinstance(word, str):
        raise TypeError(f"finish_reason must be a string or None, not {word!r}")
    if word:
        # Adding up LangChain chunks joins a reason that was sent twice.
        word = word[: (word + word).index(word, 1)]
    if word is None or word.lower() in _NOT_YET:
        return _LOST if owed else UNSTATED
    reason = _REASONS.get(word.lower(), word)
    return Ending(_OUTCOMES.get(reason.lower(), Outcome.CUT_OFF), word, reason)
