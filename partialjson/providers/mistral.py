"""Mistral's events, each of which wraps a chunk of Chat Completions."""

from __future__ import annotations

from typing import final

from partialjson.providers.adapter import Adapter
from partialjson.providers.errors import unreadable
from partialjson.providers.fields import Fields, fields_at
from partialjson.providers.openai_chat import read_completion


@final
class Mistral(Adapter):
    def claims(self, kind: str, item: Fields) -> bool:
        return len(item) == 1 and "data" in item

    def read(self, kind: str, item: Fields) -> None:
        chunk = fields_at(item, "data")
        if "choices" not in chunk:
            raise unreadable("an item whose 'data' has no choices")
        read_completion(self.reply, chunk)
