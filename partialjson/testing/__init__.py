"""Helpers for testing code that depends on partialjson: strategies and a replayed chat model."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from partialjson.testing.replay import ReplayChatModel
    from partialjson.testing.strategies import MessyReply, chunkings, json_values, messy_replies

__all__ = ["MessyReply", "ReplayChatModel", "chunkings", "json_values", "messy_replies"]


def __getattr__(name: str) -> Any:
    # The model needs only langchain-core, and the strategies only Hypothesis.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "replay" if name == "ReplayChatModel" else "strategies"
    return getattr(import_module(f"{__name__}.{module}"), name)
