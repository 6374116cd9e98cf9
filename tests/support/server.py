"""A model server on 127.0.0.1 that speaks every provider's protocol, and the real clients for it.

with ModelServer() as server:
    server.script(Reply('{"a": 1}'), Reply(calls=[Call("add", '{"x": 1}')]))
    server.chat_model("anthropic").invoke("hi")
    server.requests[0]["messages"]
"""

import json
import os
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.wire import NATIVE, PROTOCOLS, Call, Reply, events, frames, sse, whole

__all__ = ["NATIVE", "PROTOCOLS", "Call", "ModelServer", "Reply", "events", "sse", "whole"]

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"  # or boto3 may ask it for credentials

KEY = "dummy"
# The first whose key is in the request's path.
ROUTES = {
    "/mistral/": "mistral",
    "/chat/completions": "chat",
    "/v1/responses": "responses",
    "/v1/messages": "anthropic",
    "enerateContent": "gemini",
    "/converse": "bedrock",
    "/api/chat": "ollama",
    "/api/generate": "ollama-generate",
    "/v2/chat": "cohere",
}


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        protocol = next(protocol for key, protocol in ROUTES.items() if key in self.path)
        reply = self.server.owner.answer(request)
        streams = request.get("stream") or "stream" in self.path
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        try:
            body = None if streams else [json.dumps(whole(protocol, reply)).encode()]
            for frame in body or frames(protocol, reply):
                self.wfile.write(frame)
                reply.after_frame()
        except ConnectionError:
            pass  # the client has left early

    def log_message(self, *args):
        pass


class ModelServer:
    """Gives the scripted replies in turn, and the last one from then on."""

    def __init__(self, *replies):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.owner = self
        self._lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.script(*replies)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._http.shutdown()
        self._http.server_close()

    def script(self, *replies):
        """Each reply is a `Reply`, its text, or a function from the request's body to either."""
        self._replies = deque(replies)
        self.requests = []

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._replies.popleft() if len(self._replies) > 1 else self._replies[0]
        reply = reply(request) if callable(reply) else reply
        return Reply(reply) if isinstance(reply, str) else reply

    def client(self, protocol, asynchronous=False):
        """The provider's own SDK client."""
        if protocol == "anthropic":
            import anthropic

            kind = anthropic.AsyncAnthropic if asynchronous else anthropic.Anthropic
            return kind(base_url=self.url, api_key=KEY, max_retries=0)
        if protocol == "gemini":
            from google import genai

            return genai.Client(api_key=KEY, vertexai=False, http_options={"base_url": self.url})
        if protocol == "bedrock":
            return self._aws_client("bedrock-runtime")
        if protocol.startswith("ollama"):
            import ollama

            return (ollama.AsyncClient if asynchronous else ollama.Client)(host=self.url)
        if protocol == "cohere":
            import cohere

            kind = cohere.AsyncClientV2 if asynchronous else cohere.ClientV2
            return kind(base_url=self.url, api_key=KEY)
        if protocol == "mistral":
            from mistralai.client import Mistral

            return Mistral(server_url=f"{self.url}/mistral", api_key=KEY)
        import openai

        kind = openai.AsyncOpenAI if asynchronous else openai.OpenAI
        return kind(base_url=f"{self.url}/v1", api_key=KEY, max_retries=0)

    def _aws_client(self, service):
        import boto3

        keys = {"aws_access_key_id": KEY, "aws_secret_access_key": KEY}
        return boto3.client(service, endpoint_url=self.url, region_name="us-east-1", **keys)

    def chat_model(self, protocol, **fields):
        """The LangChain chat model of a protocol, or of "deepseek" or "groq"."""
        import langsmith

        langsmith.configure(enabled=False)
        fields = {"model": "test", **fields}
        if protocol == "bedrock":
            from langchain_aws import ChatBedrockConverse

            fields.update(client=self.client(protocol), bedrock_client=self._aws_client("bedrock"))
            fields = {"provider": "anthropic", "disable_streaming": False, **fields}
            return ChatBedrockConverse(region_name="us-east-1", **fields)
        if protocol == "ollama":
            from langchain_ollama import ChatOllama

            return ChatOllama(base_url=self.url, **{"reasoning": True, **fields})
        if protocol == "cohere":
            from langchain_cohere import ChatCohere

            return ChatCohere(base_url=self.url, cohere_api_key=KEY, **fields)
        fields = {"api_key": KEY, "max_retries": 0, **fields}
        if protocol == "gemini":
            from langchain_google_genai import ChatGoogleGenerativeAI

            return ChatGoogleGenerativeAI(base_url=self.url, vertexai=False, **fields)
        if protocol == "mistral":
            from langchain_mistralai import ChatMistralAI

            return ChatMistralAI(base_url=f"{self.url}/mistral/v1", **fields)
        if protocol == "deepseek":
            from langchain_deepseek import ChatDeepSeek

            return ChatDeepSeek(base_url=f"{self.url}/v1", **fields)
        if protocol == "groq":
            from langchain_groq import ChatGroq

            return ChatGroq(base_url=self.url, **fields)
        if protocol == "anthropic":
            from langchain_anthropic import ChatAnthropic

            return ChatAnthropic(base_url=self.url, max_tokens=1024, **fields)
        from langchain_openai import ChatOpenAI

        responses = protocol == "responses"
        return ChatOpenAI(base_url=f"{self.url}/v1", use_responses_api=responses, **fields)


def skip_if_refusals_are_dropped(server, model):
    """The last ChatOpenAI for Python 3.10 leaves a refusal out of its stream."""
    server.script(Reply(refusal="No."))
    if "refusal" not in repr(list(model.stream("hi"))):
        pytest.skip("this version of the client drops a refusal from its stream")
