"""The base of our steps: Runnables that turn one stream into another."""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig
from pydantic import BaseModel

from partialjson.langchain.runtime.chunks import joined
from partialjson.langchain.runtime.stage import Stage, adrive, drive
from partialjson.langchain.runtime.tracing import TracedRun


class Outputs(list[Any]):
    """What a step's `invoke` gives. Our next step reads it item by item, as it would the stream."""

    __slots__ = ()

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (list(self),)


class Step(Runnable[Any, Any]):
    """`invoke` is the stream of one input, with its outputs gathered."""

    run_type: str | None = None

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"<step {self.name}>"

    def __call__(self, inputs: Iterable[Any] | AsyncIterable[Any]) -> Any:
        """Outside a chain, a step serves as a generator function over its inputs."""
        if isinstance(inputs, AsyncIterable):
            return self.atransform(aiter(inputs))
        is_one = isinstance(inputs, (str, bytes, dict, BaseModel))
        return self.transform(iter([inputs] if is_one else inputs))

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        def run(input: Any, run_manager: object, config: RunnableConfig) -> Any:
            return self._invoke(input, config)

        return self._call_with_config(run, input, config, run_type=self.run_type)

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        async def run(input: Any, run_manager: object, config: RunnableConfig) -> Any:
            return await self._ainvoke(input, config)

        return await self._acall_with_config(run, input, config, run_type=self.run_type)

    def stream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[Any]:
        return self.transform(_items(input), config)

    def astream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        return self.atransform(_aitems(input), config)

    def transform(
        self, input: Iterator[Any], config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[Any]:
        return self._run(config).stream(input, self._transform)

    def atransform(
        self, input: AsyncIterator[Any], config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        return self._run(config).astream(input, self._atransform)

    def _invoke(self, input: Any, config: RunnableConfig) -> Any:
        return self._gather(list(self._transform(_items(input), config)))

    async def _ainvoke(self, input: Any, config: RunnableConfig) -> Any:
        return self._gather([item async for item in self._atransform(_aitems(input), config)])

    def _run(self, config: RunnableConfig | None) -> TracedRun:
        return TracedRun(self.get_name(), self.run_type, config, self._sum_inputs, self._gather)

    def _sum_inputs(self, inputs: list[Any]) -> Any:
        return joined(inputs)

    def _gather(self, outputs: list[Any]) -> Any:
        return Outputs(outputs)

    def _stage(self) -> Stage:
        raise NotImplementedError

    def _transform(self, inputs: Iterator[Any], config: RunnableConfig) -> Iterator[Any]:
        return drive(self._stage(), inputs)

    def _atransform(self, inputs: AsyncIterator[Any], config: RunnableConfig) -> AsyncIterator[Any]:
        return adrive(self._stage(), inputs)


def _items(input: Any) -> Iterator[Any]:
    return iter(input if isinstance(input, Outputs) else [input])


async def _aitems(input: Any) -> AsyncIterator[Any]:
    for item in _items(input):
        yield item
