"""The typed blocks of content that Chat Completions, Mistral, Cohere and LangChain share."""

from __future__ import annotations

from typing import Final

from partialjson.providers.fields import Fields, fields_of, text_at
from partialjson.providers.reply import Reply

REASONING_BLOCKS: Final = ("thinking", "reasoning", "reasoning_content")
_REASONING_KEYS: Final = (*REASONING_BLOCKS, "text", "content", "summary")


def read_block(reply: Reply, kind: str, block: Fields) -> None:
    if kind == "text":
        reply.text(text_at(block, "text"))
    elif kind in REASONING_BLOCKS:
        reply.reasoning(reasoning_in(block))
    elif kind == "refusal":
        reply.refuse(text_at(block, "refusal"))


def reasoning_in(part: object) -> str:
    """The reasoning in a text, a block or a list of either; or else its summary."""
    if isinstance(part, str):
        return part
    if isinstance(part, list):
        return "".join([reasoning_in(member) for member in part])
    block = fields_of(part)
    for key in _REASONING_KEYS:
        if block.get(key):
            return reasoning_in(block[key])
    return ""
