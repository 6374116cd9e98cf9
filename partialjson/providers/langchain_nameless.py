"""The integrations whose chunks do not say whose they are, and so that they owe a finish reason.

Not compiled: it is generators.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing
from types import AsyncGeneratorType, GeneratorType
from typing import Any

_PROVIDERS = {"ChatCohere": "cohere", "ChatOllama": "ollama"}


def with_provider_named(source: Any) -> Any:
    """`source`; if it is the stream of such a model, with `model_provider` on its first chunk."""
    if isinstance(source, GeneratorType) and (provider := _provider(source.gi_frame)):
        return _named(source, provider)
    if isinstance(source, AsyncGeneratorType) and (provider := _provider(source.ag_frame)):
        return _anamed(source, provider)
    return source


def _provider(frame: Any) -> str:
    """Only the generator knows which Runnable it is a method of."""
    if frame is None or not frame.f_globals.get("__name__", "").startswith("langchain_core."):
        return ""
    runnable = frame.f_locals.get("self")
    while (fields := getattr(runnable, "__dict__", {})).keys() & {"bound", "last"}:
        runnable = fields.get("bound") or fields.get("last")  # of a binding, or of a chain
    names = [kind.__name__ for kind in type(runnable).__mro__]
    return next((_PROVIDERS[name] for name in names if name in _PROVIDERS), "")


def _named(chunks: Any, provider: str) -> Iterator[Any]:
    with closing(chunks):
        for chunk in chunks:
            yield _with_name(chunk, provider)
            yield from chunks


async def _anamed(chunks: Any, provider: str) -> AsyncIterator[Any]:
    async with aclosing(chunks):
        async for chunk in chunks:
            yield _with_name(chunk, provider) if provider else chunk
            provider = ""


def _with_name(chunk: Any, provider: str) -> Any:
    metadata = getattr(chunk, "response_metadata", None)
    if metadata is None:  # an event of `astream_events`
        return chunk
    return chunk.model_copy(update={"response_metadata": {"model_provider": provider, **metadata}})
