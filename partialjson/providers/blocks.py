"""The typed blocks of content that Chat Completions, Mistral, Cohere and LangChain share."""

from __future__ import annotations

from typing import Final

from partialjson.providers.fields import Fields, fields_at, joined, text_at
from partialjson.providers.reply import Reply

REASONING_BLOCKS: Final = ("thinking", "reasoning", "reasoning_content")
_REASONING_KEYS: Final = ("thinking", "reasoning", "text", "content", "summary")


def read_block(reply: Reply, kind: str, block: Fields) -> None:
    if kind == "text":
        reply.text(text_at(block, "text"))
    elif kind in REASONING_BLOCKS:
        reply.reasoning(reasoning_in(fields_at(block, "reasoning_content") or block))
    elif kind == "refusal":
        reply.refuse(text_at(block, "refusal"))


def reasoning_in(block: Fields) -> str:
    """The reasoning itself, or else its summary."""
    for key in _REASONING_KEYS:
        text = joined(block.get(key))
        if text:
            return text
    return ""
