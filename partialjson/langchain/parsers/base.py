"""What our five parsers share: the options, and one way to run for `invoke` and for streams."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from langchain_core.messages import AIMessage, BaseMessage, BaseMessageChunk
from langchain_core.output_parsers import BaseCumulativeTransformOutputParser
from langchain_core.outputs import ChatGeneration, Generation
from langchain_core.runnables import RunnableConfig
from pydantic import ValidationError, model_validator

from partialjson._options import Options
from partialjson.core.errors import ParseError
from partialjson.core.options import MAX_CHARS, MAX_DEPTH, Settings
from partialjson.core.repairs import Repair
from partialjson.core.values import MISSING, plain_copy
from partialjson.langchain.runtime.chunks import joined
from partialjson.langchain.runtime.dumping import to_json_data
from partialjson.langchain.runtime.patches import RunPatches
from partialjson.langchain.runtime.snapshots import RunSnapshots
from partialjson.langchain.runtime.stage import Stage, adrive, drive
from partialjson.langchain.runtime.tracing import TracedRun

OPTION_NAMES = tuple(Options.__annotations__)


class StreamingParser(BaseCumulativeTransformOutputParser[Any]):
    """Holds no state of a run, so one parser serves any number at once."""

    diff: bool | Literal["append"] = False  # type: ignore[assignment]
    """Stream RFC 6902 patches. With "append", a growing string sends only its new text."""
    extract: bool = True
    reasoning: Sequence[tuple[str, str]] = ()
    repair: bool = True
    on_repair: Callable[[Repair], object] | None = None
    context: Any = None
    allow_truncated: bool = False
    choose: Literal["first", "last"] | None = None
    parse_float: Callable[[str], Any] | None = None
    max_depth: int = MAX_DEPTH
    max_chars: int = MAX_CHARS

    @model_validator(mode="before")
    @classmethod
    def _check_options(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if "schema" in fields:  # LangChain would ignore it, and nothing would be validated
            raise TypeError("a schema goes in PydanticOutputParser(pydantic_object=...)")
        Settings({name: fields[name] for name in OPTION_NAMES if name in fields})
        return fields

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTION_NAMES}

    def _final_stage(self, run: RunSnapshots) -> Stage:
        raise NotImplementedError

    def _snapshot_stage(self, run: RunSnapshots) -> Stage:
        raise NotImplementedError

    def _patch_stage(self, append: bool) -> Stage:
        raise NotImplementedError

    def _stream_stage(self, run: RunSnapshots) -> Stage:
        """The state of one new stream."""
        stage: Stage
        if self._has_own_parse_result():
            stage = _Reparsing(self, run)
        elif not getattr(self, "partial", True):
            stage = self._final_stage(run)
        elif self.diff:
            return self._patch_stage(self.diff == "append")
        else:
            stage = self._snapshot_stage(run)
        return _RootPatches(stage) if self.diff else stage

    def parse_result(self, result: list[Generation], *, partial: bool = False) -> Any:
        """The final value. With `partial`, an unfinished reply gives a snapshot, or None."""
        reply = _reply(result[0])
        if not partial:
            return self._final_value(reply)
        if not isinstance(reply, BaseMessageChunk):
            with suppress(ParseError, ValidationError):
                return self._final_value(reply)
        snapshots = []
        with suppress(ParseError):
            if getattr(self, "partial", True):
                snapshots = list(self._snapshot_stage(RunSnapshots()).push(reply))
        return plain_copy(snapshots[-1]) if snapshots else None

    async def aparse_result(self, result: list[Generation], *, partial: bool = False) -> Any:
        """Inline, since the hop to a thread takes longer than parsing does."""
        if self._has_own_parse_result():
            return await super().aparse_result(result, partial=partial)
        return self.parse_result(result, partial=partial)

    def _has_own_parse_result(self) -> bool:
        return type(self).parse_result is not StreamingParser.parse_result

    def _final_value(self, reply: str | BaseMessage) -> Any:
        return list(drive(self._final_stage(RunSnapshots()), [reply]))[-1]

    def _transform(self, input: Iterator[str | BaseMessage]) -> Iterator[Any]:
        return drive(self._stream_stage(RunSnapshots()), input)

    def _atransform(self, input: AsyncIterator[str | BaseMessage]) -> AsyncIterator[Any]:
        return adrive(self._stream_stage(RunSnapshots()), input)

    def transform(
        self,
        input: Iterator[str | BaseMessage],
        config: RunnableConfig | None = None,
        **kwargs: Any,
    ) -> Iterator[Any]:
        run = TracedRun(self.get_name(), "parser", config)
        return run.stream(input, lambda chunks, _: self._transform(chunks))

    def atransform(
        self,
        input: AsyncIterator[str | BaseMessage],
        config: RunnableConfig | None = None,
        **kwargs: Any,
    ) -> AsyncIterator[Any]:
        run = TracedRun(self.get_name(), "parser", config)
        return run.astream(input, lambda chunks, _: self._atransform(chunks))


class _Reparsing:
    """Streams by `parse_result` on the reply so far, as a subclass that overrides it expects."""

    def __init__(self, parser: StreamingParser, run: RunSnapshots) -> None:
        self._parser = parser
        self._chunks: list[Any] = []
        self._run = run
        self._last: Any = MISSING

    def push(self, item: Any) -> Iterable[Any]:
        self._chunks = [joined([*self._chunks, item])]
        value = self._parse(partial=True)
        if value is None or value == self._last:
            return []
        self._last = value
        return self._run.add(value)

    def finish(self) -> Iterable[Any]:
        return self._run.end(self._parse(partial=False))

    def _parse(self, partial: bool) -> Any:
        reply = joined(self._chunks) or ""
        if isinstance(reply, BaseMessage):
            return self._parser.parse_result([ChatGeneration(message=reply)], partial=partial)
        return self._parser.parse_result([Generation(text=reply)], partial=partial)


class _RootPatches:
    """Gives each value of another stage as one patch that replaces the root."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._run = RunPatches()

    def push(self, item: Any) -> Iterable[Any]:
        return [self._run.root_patch(to_json_data(value)) for value in self._stage.push(item)]

    def finish(self) -> Iterable[Any]:
        return [self._run.root_patch(to_json_data(value)) for value in self._stage.finish()]


def _reply(generation: Generation) -> str | BaseMessage:
    if isinstance(generation, ChatGeneration):
        return generation.message
    if generation.generation_info:  # it holds the finish reason
        return AIMessage(content=generation.text, response_metadata=generation.generation_info)
    return generation.text
