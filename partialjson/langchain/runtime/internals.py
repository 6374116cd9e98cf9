"""All that we use of LangChain beyond its documented interface."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config

INPUT_COMES_LATER: Final = {"input": ""}  # the placeholder that events leave out
CUSTOM_TOOL_INPUT: Final = "__arg1"


def output_taps(handlers: list[Any], is_async: bool) -> list[Any]:
    """The hooks by which `astream_events` and `astream_log` see each output of a run."""
    name = "tap_output_aiter" if is_async else "tap_output_iter"
    return [getattr(handler, name) for handler in handlers if hasattr(handler, name)]


@contextmanager
def as_parent(config: RunnableConfig) -> Iterator[None]:
    """Runnables that are called with no config become children of this one's run."""
    token = var_child_runnable_config.set(config)
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)


def provider_of(model: Any) -> str:
    """The name by which traces know a chat model's integration."""
    describe: Any = getattr(model, "_get_ls_params", dict)  # a wrapper may have none
    return describe().get("ls_provider") or ""
