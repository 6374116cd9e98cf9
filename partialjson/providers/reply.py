"""What every provider's items come down to: messages with text, calls and a way of ending."""

from __future__ import annotations

from typing import Final, final

from partialjson.core.ending import UNSTATED, WORDS_KEPT, Ending, ending_of
from partialjson.core.errors import NoJSONError
from partialjson.providers.fields import as_json
from partialjson.views.view import View

_ONLY_CALLS: Final = (
    "No JSON found in the reply's text; it has tool calls, which tool_calls() reads"
)


@final
class Message:
    def __init__(self, number: int) -> None:
        self.number = number
        self.id = ""
        self.provider = ""  # as LangChain names it
        self.has_text = False
        self.has_calls = False
        self.stated = UNSTATED
        self.owes_reason = False  # its protocol always sends one, so none means a lost connection
        self.refusal: list[str] = []
        self.said: list[str] = []  # its latest chunks, since a refusal may have no other words
        self.phase = ""
        self.phase_block: object = None
        self.ended = False

    def stated_ending(self) -> Ending:
        return self.stated.after_calls() if self.has_calls else self.stated

    def ending(self) -> Ending:
        return self.stated_ending() if self.stated.word else ending_of(None, self.owes_reason)


@final
class Reply:
    """Passes on what is said of the current `message`."""

    def __init__(self, view: View) -> None:
        self.view: Final = view
        self.message = Message(0)
        self._messages = [self.message]
        self._speaker: Message | None = None  # whose text the view is reading
        self._choice: object = None

    def begin_message(self) -> Message:
        self.message = Message(len(self._messages))
        self._messages.append(self.message)
        return self.message

    def expect_reason(self) -> None:
        """For a protocol that may not mark where a message starts, but always says why it ends."""
        (self.begin_message() if self.message.ended else self.message).owes_reason = True

    def go_on(self, id: str) -> None:
        """More is said after a normal ending, which cannot vouch for it."""
        if id and self.message.id and id != self.message.id:
            self.end_message()
            self.begin_message()
        else:
            self.message.stated = UNSTATED

    def note_choice(self, index: object) -> None:
        if index is not self._choice and index is not None:
            if self._choice is not None and index != self._choice:
                raise ValueError("the reply has several choices (n > 1); pass on only one")
            self._choice = index

    def text(self, text: str) -> None:
        message = self.message
        if not text:
            return
        if message.phase == "commentary":
            self.view.feed_commentary(text)
            return
        if message is not self._speaker:
            if self._speaker is not None:
                self.view.switch_message(message.has_text)
                if message.phase == "final_answer":
                    self.view.begin_answer()
            self._speaker = message
            message.has_text = True
        if len(message.said) == 4 * WORDS_KEPT:
            message.said = message.said[-WORDS_KEPT:]
        message.said.append(text)
        self.view.feed(text)

    def replace_text(self, text: str) -> None:
        """Of all the stream's text so far, only `text` stands."""
        self.message.said = []
        self.view.withdraw_text()
        self.text(text)

    def reasoning(self, text: str) -> None:
        if text:
            self.view.feed_reasoning(text)

    def phase(self, phase: str) -> None:
        if phase != self.message.phase:
            self.message.phase = phase
            if phase == "final_answer":
                self.view.begin_answer()

    def call(
        self, index: object, id: str, name: str, arguments: object, namespace: str = ""
    ) -> None:
        """A piece of a call."""
        self.message.has_calls = True
        self.view.feed_call(self.message.number, index, id, name, _spell(arguments), namespace)

    def parsed_call(
        self, index: object, id: str, name: str, arguments: object, cut: bool, namespace: str = ""
    ) -> None:
        """A call whose raw text is gone. If it may be `cut`, its parser may have closed it."""
        text = _spell(arguments)
        self.call(index, id, name, text.rstrip("}]").removesuffix('"') if cut else text, namespace)
        self.end_call(index, cut)

    def end_call(self, index: object, cut: bool = False) -> None:
        if cut:
            self.view.cut_call(self.message.number, index)
        else:
            self.view.end_call(self.message.number, index)

    def withdraw_call(self, index: object) -> None:
        self.view.withdraw_call(self.message.number, index)

    def hold_calls(self) -> None:
        self.view.hold_calls(self.message.number)

    def refuse(self, words: str) -> None:
        if words:
            self.message.refusal.append(words)
            self.note_reason("refusal")

    def note_reason(self, word: object) -> None:
        """A later reason never hides a refusal, and only a refusal hides a cut."""
        if word is None:
            return
        ending, earlier = ending_of(word), self.message.stated
        if ending.voids_reply:
            self.hold_calls()
        if ending.voids_reply or (ending.word and not (earlier.voids_reply or earlier.is_cut)):
            self.message.stated = ending

    def note_hidden_limit(self, word: object) -> None:
        """OpenRouter may report a normal ending, and a token limit only in the model's own word."""
        if isinstance(word, str) and ending_of(word).reason == "length":
            self.note_reason(word)

    def end_message(self) -> None:
        message = self.message
        message.ended = True
        if message.stated.voids_reply:
            said, refusal = "".join(message.said), "".join(message.refusal)
            raise message.stated.void_error(self.view.error, said, refusal)
        self.view.end_message(message.number, message.ending())

    def finish(self) -> None:
        last = self._speaker or self.message
        for message in self._messages:
            self.message = message
            self.end_message()
        try:
            self.view.close(last.ending())
        except NoJSONError as error:
            if any([message.has_calls for message in self._messages]):
                raise error.reworded(_ONLY_CALLS) from None
            raise


def _spell(arguments: object) -> str:
    if isinstance(arguments, str):
        return arguments
    return as_json(arguments) if arguments else ""
