"""A callback handler that prints only an agent's final answer."""

from __future__ import annotations

import sys
import threading
from contextlib import suppress
from typing import Any, TextIO
from uuid import UUID

from langchain_core.callbacks import StreamingStdOutCallbackHandler
from langchain_core.outputs import LLMResult

from partialjson._display import visible
from partialjson._pipeline import Pipeline
from partialjson.core.errors import ParseError
from partialjson.views.answer.final_answer import FinalAnswer


class _Answer:
    def __init__(self, view: FinalAnswer) -> None:
        self.out: list[str] = []
        self.streamed = False
        self._pipeline = Pipeline(view)

    def read(self, items: list[object], last: bool) -> None:
        with suppress(ParseError):  # most of an agent's replies have no final answer
            for item in items:
                self._pipeline.push(item)
                self.out.extend(self._pipeline.drain())
            if last:
                self._pipeline.finish()
                self.out.extend(self._pipeline.drain())


class FinalStreamingStdOutCallbackHandler(StreamingStdOutCallbackHandler):
    """Prints each run's final answer to `output`, by default standard output, as it arrives.

    `answer_prefix_tokens` are joined and matched by characters, so `strip_tokens` changes nothing.
    While one run's answer is being printed, those of other runs wait for their turn.
    """

    run_inline = True  # in a thread, each token would cost more than parsing it does

    def __init__(
        self,
        *,
        answer_prefix_tokens: list[str] | None = None,
        strip_tokens: bool = True,
        stream_prefix: bool = False,
        output: TextIO | None = None,
    ) -> None:
        tokens = ["Final", "Answer", ":"] if answer_prefix_tokens is None else answer_prefix_tokens
        self.answer_prefix_tokens = tokens
        self.strip_tokens = strip_tokens
        self.stream_prefix = stream_prefix
        self.output = output
        self._new_view()  # a bad prefix is refused here, since LangChain only logs later errors
        self._lock = threading.Lock()
        self._runs: dict[UUID | None, _Answer] = {}
        self._printing: _Answer | None = None
        self._waiting: list[str] = []  # of runs that have ended

    def on_llm_new_token(self, token: Any, **kwargs: Any) -> None:
        with self._lock:
            run = self._answer_of(kwargs.get("run_id"))
            run.streamed = True
            run.read([kwargs.get("chunk") or token], last=False)
            if self._printing is None and run.out:
                self._printing = run
            if self._printing is run:
                self._print(run.out)

    def on_llm_end(self, response: LLMResult, **kwargs: Any) -> None:
        with self._lock:
            run = self._answer_of(kwargs.get("run_id"))
            whole = [] if run.streamed or not response.generations else response.generations[0][:1]
            run.read([*whole], last=True)
            self._end(kwargs.get("run_id"))

    def on_llm_error(self, error: BaseException, **kwargs: Any) -> None:
        with self._lock:
            self._end(kwargs.get("run_id"))

    def _new_view(self) -> FinalAnswer:
        return FinalAnswer({}, "".join(self.answer_prefix_tokens), self.stream_prefix)

    def _answer_of(self, run_id: UUID | None) -> _Answer:
        if run_id not in self._runs:
            self._runs[run_id] = _Answer(self._new_view())
        return self._runs[run_id]

    def _end(self, run_id: UUID | None) -> None:
        run = self._runs.pop(run_id, None)
        if run is None:
            return
        if self._printing is run:
            self._printing = None
            self._print(run.out)
        self._waiting.extend(run.out)
        if self._printing is None:
            self._print(self._waiting)

    def _print(self, pieces: list[str]) -> None:
        if pieces:
            text = visible("".join(pieces))
            pieces.clear()
            print(text, end="", file=self.output or sys.stdout, flush=True)
