"""A model server on 127.0.0.1 that speaks OpenAI chat, OpenAI Responses and Anthropic.

with ModelServer() as server:
    server.script(Reply('{"a": 1}'), Reply(calls=[Call("add", '{"x": 1}')]))
    server.chat_model("anthropic").invoke("hi")
    server.requests[0]["messages"]
"""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.wire import PROTOCOLS, Call, Reply, events, sse, whole

__all__ = ["PROTOCOLS", "Call", "ModelServer", "Reply", "events", "sse", "whole"]

KEY = "dummy"
ROUTES = {"/v1/chat/completions": "chat", "/v1/responses": "responses", "/v1/messages": "anthropic"}


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        protocol = ROUTES[self.path.partition("?")[0]]
        reply = self.server.owner.answer(request)
        streams = request.get("stream")
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        try:
            for frame in sse(protocol, reply) if streams else [json.dumps(whole(protocol, reply))]:
                self.wfile.write(frame.encode())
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
        import openai

        kind = openai.AsyncOpenAI if asynchronous else openai.OpenAI
        return kind(base_url=f"{self.url}/v1", api_key=KEY, max_retries=0)

    def chat_model(self, protocol, **fields):
        """The provider's LangChain chat model."""
        import langsmith

        langsmith.configure(enabled=False)
        fields = {"model": "test", "api_key": KEY, "max_retries": 0, **fields}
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
