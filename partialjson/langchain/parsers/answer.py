"""The step of `structured` that reads one reply."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from langchain_core.exceptions import ModelRefusalError, OutputParserException
from langchain_core.messages import AIMessage, message_chunk_to_message

from partialjson.core.ending import Outcome
from partialjson.core.errors import TruncatedError
from partialjson.langchain.parsers.base import StreamingParser
from partialjson.langchain.parsers.tool_parsers import JsonOutputToolsParser
from partialjson.langchain.runtime.chunks import joined, text_of
from partialjson.langchain.runtime.reply_calls import ReplyCalls
from partialjson.langchain.runtime.snapshots import RunSnapshots
from partialjson.langchain.runtime.stage import Stage
from partialjson.langchain.runtime.step import Step


@dataclass
class Attempt:
    """One try among several. If its reply has a fault that another try may mend, it keeps both."""

    run: RunSnapshots
    is_last: bool
    reply: AIMessage | None = None
    error: Exception | None = None


class AnswerStep(Step):
    """With `last_block`, only the reply's last text block counts."""

    run_type = "parser"

    def __init__(
        self,
        parser: StreamingParser,
        include_raw: bool,
        last_block: bool,
        attempt: Attempt | None = None,
    ) -> None:
        super().__init__(parser.get_name())
        self.parser = parser
        self.include_raw = include_raw
        self.last_block = last_block
        self.attempt = attempt

    @property
    def OutputType(self) -> Any:
        return dict if self.include_raw else self.parser.OutputType

    def in_attempt(self, attempt: Attempt) -> AnswerStep:
        return AnswerStep(self.parser, self.include_raw, self.last_block, attempt)

    def _gather(self, outputs: list[Any]) -> Any:
        return outputs[-1] if outputs else None

    def _stage(self) -> Stage:
        return _AnswerStage(self, self.attempt or Attempt(RunSnapshots(), is_last=True))


class _AnswerStage:
    """With `include_raw`, `raw` and `parsing_error` are None until the end."""

    def __init__(self, step: AnswerStep, attempt: Attempt) -> None:
        self._step = step
        self._attempt = attempt
        self._needs_whole_reply = step.include_raw or step.last_block or not attempt.is_last
        self._chunks: list[Any] = []
        self._block: object = None  # the index of the text block that is being read
        self._stage: Stage | None = None
        self._parsed: Any = None
        self._error: Exception | None = None

    def push(self, item: Any) -> Iterable[Any]:
        self._chunks.append(item)
        if self._step.last_block and isinstance(item.content, list):
            item = self._from_last_block(item)
        values = self._values(self._parser_stage().push(item)) if self._error is None else []
        if not (self._step.include_raw and values):
            return values
        return self._attempt.run.add(_with_raw(None, values[-1], None))

    def finish(self) -> Iterable[Any]:
        values = self._values(self._final_values()) if self._error is None else []
        error, attempt = self._error, self._attempt
        if error is None and not self._step.include_raw:
            return values
        reply = message_chunk_to_message(joined(self._chunks))
        if error is not None and not attempt.is_last and _is_mendable(error, reply):
            assert isinstance(reply, AIMessage)
            attempt.reply, attempt.error = reply, error
        if error is not None and (attempt.error or not self._step.include_raw):
            raise error
        return attempt.run.end(_with_raw(reply, None if error else self._parsed, error))

    def _parser_stage(self) -> Stage:
        if self._stage is None:
            parser = self._step.parser
            run = RunSnapshots() if self._step.include_raw else self._attempt.run
            is_streamed = type(self._chunks[-1] if self._chunks else None) is not AIMessage
            self._stage = parser._snapshot_stage(run) if is_streamed else parser._final_stage(run)
        return self._stage

    def _final_values(self) -> Iterator[Any]:
        for value in self._parser_stage().finish():
            if value is None and isinstance(self._step.parser, JsonOutputToolsParser):
                message = "The model did not call the tool that carries the structured output"
                raise OutputParserException(message, llm_output=text_of(self._chunks))
            yield value

    def _values(self, outputs: Iterable[Any]) -> list[Any]:
        try:
            values = list(outputs)
        except (OutputParserException, ModelRefusalError) as error:
            if not self._needs_whole_reply:
                raise
            self._error = error
            return []
        if values:
            self._parsed = values[-1]
        return values

    def _from_last_block(self, message: Any) -> Any:
        """`message` without the blocks before a new text block, at which the parse restarts."""
        start = 0
        for place, block in enumerate(message.content):
            if isinstance(block, dict) and block.get("type") == "text" and block["text"].strip():
                index = block.get("index", place)
                if self._block is not None and index != self._block:
                    start, self._stage, self._error = place, None, None
                self._block = index
        return message.model_copy(update={"content": message.content[start:]}) if start else message


def _with_raw(raw: Any, parsed: Any, error: Exception | None) -> dict[str, Any]:
    return {"raw": raw, "parsed": parsed, "parsing_error": error}


def _is_mendable(error: Exception, reply: Any) -> bool:
    if isinstance(error, (TruncatedError, ModelRefusalError)):
        return False
    ending = ReplyCalls([reply]).ending()
    return not (ending.is_cut or ending.outcome is Outcome.REFUSED)
