import asyncio
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessageChunk

from partialjson.testing.replay import ReplayChatModel, split_tokens


def texts(chunks):
    return [chunk.content for chunk in chunks if chunk.content]


@settings(derandomize=True)
@given(st.text())
def test_tokens_join_to_the_text(text):
    assert "".join(split_tokens(text)) == text


def test_a_text_is_split_into_tokens():
    model = ReplayChatModel(replies=['{"name": "France"}'])
    assert texts(model.stream("hi")) == ['{"', "name", '":', ' "', "Fran", "ce", '"}']


def test_replies_are_used_in_turn_and_requests_are_kept():
    model = ReplayChatModel(replies=["one", ["t", "wo"], ""])
    assert [model.invoke(ask).content for ask in "abcd"] == ["one", "two", "", "one"]
    assert [messages[0].content for messages in model.requests] == list("abcd")


def test_async_gives_the_same():
    model = ReplayChatModel(replies=[["a", "b"]], delay=0.001, finish_reason="length")

    async def read():
        return [chunk async for chunk in model.astream("hi")], await model.ainvoke("hi")

    chunks, message = asyncio.run(read())
    assert texts(chunks) == ["a", "b"]
    assert message.content == "ab"
    assert chunks[-1].response_metadata["finish_reason"] == "length"
    assert message.response_metadata["finish_reason"] == "length"


def test_chunks_are_pulled_only_when_read():
    model = ReplayChatModel(replies=[list("abcdef")])
    chunks = model.stream("hi")
    next(chunks), next(chunks)
    assert model.chunks_pulled == 2


def test_tool_calls_replay_and_each_run_has_its_own_id():
    def add(a: int) -> int:
        """Add one."""

    fragments = [{"name": "add", "id": "1", "args": '{"a"'}, {"args": ": 1}"}]
    reply = [AIMessageChunk("", tool_call_chunks=[{**part, "index": 0}]) for part in fragments]
    model = ReplayChatModel(replies=[reply]).bind_tools([add], tool_choice="any")
    assert model.invoke("hi").tool_calls[0]["args"] == {"a": 1}
    assert next(model.stream("hi")).id != next(model.stream("hi")).id


def test_it_pickles():
    assert pickle.loads(pickle.dumps(ReplayChatModel(replies=["a"]))).invoke("hi").content == "a"


def test_it_needs_a_reply():
    with pytest.raises(ValueError, match="replies"):
        ReplayChatModel(replies=[])
