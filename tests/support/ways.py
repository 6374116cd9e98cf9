"""Each way in which a real client can hand over a scripted reply."""

import asyncio
from functools import cache

import pytest

from support.wire import events, whole

# Of what the clients say about themselves.
QUIET = pytest.mark.filterwarnings(
    "ignore:Received unexpected tool content block", "ignore:The `__fields__` attribute"
)
ASK = [{"role": "user", "content": "hi"}]
STREAMED = ["dicts", "raw", "raw-dumped", "helper", "langchain", "langchain-v1"]
WHOLE = ["whole-dict", "whole", "invoke", "invoke-v1", "added-up", "dumped"]


def request(client, protocol, stream):
    """What the SDK's own method returns."""
    chat = {"model": "test", "messages": ASK}
    if protocol == "gemini":
        models = client.models
        method = models.generate_content_stream if stream else models.generate_content
        return method(model="test", contents="hi")
    if protocol == "bedrock":
        return (client.converse_stream if stream else client.converse)(modelId="test", messages=[])
    if protocol == "ollama":
        return client.chat(**chat, stream=stream)
    if protocol == "ollama-generate":
        return client.generate(model="test", prompt="hi", stream=stream)
    if protocol == "cohere":
        return (client.chat_stream if stream else client.chat)(**chat)
    if protocol == "mistral":
        return (client.chat.stream if stream else client.chat.complete)(**chat)
    api, fields = endpoint(client, protocol)
    return api.create(**fields, stream=stream)


def endpoint(client, protocol):
    """For the SDKs that have a `.stream()` helper."""
    if protocol == "chat":
        return client.chat.completions, {"model": "test", "messages": ASK}
    if protocol == "responses":
        return client.responses, {"model": "test", "input": "hi"}
    api = client.beta.messages if protocol == "anthropic-beta" else client.messages
    return api, {"model": "test", "messages": ASK, "max_tokens": 9}


def has_way(protocol, way):
    if way == "helper":
        return protocol in ("chat", "responses", "anthropic")
    if protocol in ("deepseek", "groq"):
        return way in ("langchain", "invoke", "added-up")
    return (protocol, way) != ("bedrock", "raw-dumped")


def pairs(protocols, ways):
    return [(protocol, way) for protocol in protocols for way in ways if has_way(protocol, way)]


class Asker:
    """Call it for the source that a way gives of a reply."""

    def __init__(self, server):
        self.server = server
        self.client = cache(lambda protocol: server.client(protocol.removesuffix("-beta")))
        self.model = cache(server.chat_model)

    def __call__(self, protocol, way, reply):
        self.server.script(reply)
        if way in ("dicts", "whole-dict"):
            return (events if way == "dicts" else whole)(protocol.removesuffix("-beta"), reply)
        if way in ("raw", "whole"):
            return request(self.client(protocol), protocol, way == "raw")
        if way == "raw-dumped":
            return (item.model_dump() for item in request(self.client(protocol), protocol, True))
        if way == "helper":
            return self._helper(protocol)
        way, _, version = way.partition("-v")
        fields = {"output_version": f"v{version}"} if version else {}
        if way == "alangchain":
            return asyncio.run(_listed(self.server.chat_model(protocol).astream("hi")))
        return self._from_langchain(self.model(protocol, **fields), way)

    def _helper(self, protocol):
        api, fields = endpoint(self.client(protocol), protocol)
        with api.stream(**fields) as stream:
            yield from stream

    def _from_langchain(self, model, way):
        from langchain_core.messages import message_chunk_to_message

        if way == "langchain":
            return model.stream("hi")
        if way == "added-up":
            first, *rest = model.stream("hi")
            parts = [part for chunk in rest for part in chunk.tool_call_chunks]
            if "mistral" in model._llm_type and any(p["id"] and not p["name"] for p in parts):
                pytest.skip("langchain-mistralai 1.1 makes up an id for each fragment of a call")
            return message_chunk_to_message(first + rest)
        return model.invoke("hi") if way == "invoke" else model.invoke("hi").model_dump()


async def _listed(chunks):
    return [chunk async for chunk in chunks]
