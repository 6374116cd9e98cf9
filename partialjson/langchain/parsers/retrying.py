"""`structured` with `retries`: asks again, and tells the model what was wrong."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, contextmanager
from typing import Any

from langchain_core.exceptions import OutputParserException
from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    ToolMessage,
    convert_to_messages,
)
from langchain_core.prompt_values import PromptValue
from langchain_core.runnables import Runnable, RunnableConfig
from pydantic import ValidationError

from partialjson._display import spell_path
from partialjson.core.errors import ParseError
from partialjson.langchain.parsers.answer import AnswerStep, Attempt
from partialjson.langchain.runtime.chunks import joined
from partialjson.langchain.runtime.reply_calls import ReplyCalls, with_calls
from partialjson.langchain.runtime.snapshots import RunSnapshots
from partialjson.langchain.runtime.step import Step


class Retrying(Step):
    def __init__(self, request: Runnable[Any, Any], answer: AnswerStep, retries: int) -> None:
        super().__init__("structured")
        self._request = request
        self._answer = answer
        self._retries = retries

    @property
    def InputType(self) -> Any:
        return self._request.InputType

    @property
    def OutputType(self) -> Any:
        return self._answer.OutputType

    def _gather(self, outputs: list[Any]) -> Any:
        return outputs[-1] if outputs else None

    def _invoke(self, input: Any, config: RunnableConfig) -> Any:
        for chain, messages, attempt in self._attempts(input):
            with _unless_retried(attempt):
                return chain.invoke(messages, config)

    async def _ainvoke(self, input: Any, config: RunnableConfig) -> Any:
        for chain, messages, attempt in self._attempts(input):
            with _unless_retried(attempt):
                return await chain.ainvoke(messages, config)

    def _transform(self, inputs: Iterator[Any], config: RunnableConfig) -> Iterator[Any]:
        for chain, messages, attempt in self._attempts(joined(list(inputs))):
            with _unless_retried(attempt), closing(chain.stream(messages, config)) as outputs:
                yield from outputs

    async def _atransform(
        self, inputs: AsyncIterator[Any], config: RunnableConfig
    ) -> AsyncIterator[Any]:
        for chain, messages, attempt in self._attempts(joined([item async for item in inputs])):
            with _unless_retried(attempt):
                async with aclosing(chain.astream(messages, config)) as outputs:
                    async for output in outputs:
                        yield output

    def _attempts(self, input: Any) -> Iterator[tuple[Any, Any, Attempt]]:
        run = RunSnapshots(may_restart=True)
        for left in range(self._retries, -1, -1):
            attempt = Attempt(run, is_last=left == 0)
            yield self._request | self._answer.in_attempt(attempt), input, attempt
            if attempt.reply is None or attempt.error is None:
                return
            input = [*_messages(input), *_feedback(attempt.reply, attempt.error)]


@contextmanager
def _unless_retried(attempt: Attempt) -> Iterator[None]:
    try:
        yield
    except OutputParserException as error:
        if error is not attempt.error:
            raise


def _messages(input: Any) -> list[BaseMessage]:
    if isinstance(input, PromptValue):
        return input.to_messages()
    return convert_to_messages([input] if isinstance(input, str) else input)


def _feedback(reply: AIMessage, error: Exception) -> list[BaseMessage]:
    """The reply and what was wrong with it. Providers want a result for each call that it has."""
    fault = _fault(error)
    calls = ReplyCalls([reply]).as_written()
    if not calls:
        said = [reply] if reply.text.strip() else []  # providers reject an empty message
        return [*said, HumanMessage(f"{fault}\nAnswer again, in full, with that corrected.")]
    broken = getattr(error, "call", None)
    blamed = next((call for call in calls if broken and call.id == broken.id), calls[0])
    advice = f"{fault}\nMake the call again, in full, with that corrected."
    results = [
        ToolMessage(
            advice if call is blamed else "This call was not run.",
            tool_call_id=call.id,
            name=call.name,
            status="error",
        )
        for call in calls
    ]
    return [with_calls(reply, calls), *results]


def _fault(error: Exception) -> str:
    if isinstance(error, ValidationError):
        lines = [f"- {_field(line['loc'])}: {line['msg']}" for line in error.errors()]
        return "\n".join(["The JSON does not fit the schema:", *lines])
    if isinstance(error, ParseError):
        place = f", at {_field(error.path)}" if error.path else ""
        after = f", after {error.doc!r}" if error.doc else ""
        return f"The JSON cannot be read. {error.fault()}{place}{after}."
    return f"{str(error).splitlines()[0]}."


def _field(path: tuple[str | int, ...]) -> str:
    return spell_path(path).removeprefix("$").removeprefix(".") or "the whole value"
