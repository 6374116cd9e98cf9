import asyncio
import io
import json
from uuid import uuid4

import pytest
from langchain_core.language_models import FakeListChatModel, FakeListLLM
from langchain_core.outputs import LLMResult
from support.server import Reply

from partialjson.langchain import FinalStreamingStdOutCallbackHandler as Handler


def printed(*replies, **arguments):
    handler = Handler(output=io.StringIO(), **arguments)
    model = FakeListChatModel(responses=list(replies), callbacks=[handler])
    for _ in replies:
        list(model.stream("hi"))
    return handler.output.getvalue()


def test_each_run_starts_afresh():
    action = json.dumps({"action": "Final Answer", "action_input": "B\n"})
    assert printed("Hm.\n**Final Answer:** A\n", "Thought: secret", action) == "A\nB\n"


def test_the_stock_arguments():
    arguments = {"answer_prefix_tokens": ["The", " answer", ":"], "strip_tokens": False}
    assert printed("So. The answer: 7", **arguments) == "7"
    assert printed("So. The answer: 7", **arguments, stream_prefix=True) == "The answer: 7"
    with pytest.raises(ValueError, match="prefix"):
        Handler(answer_prefix_tokens=[])


def test_control_characters_are_shown():
    assert printed("Final Answer: a\x1b[2Jb") == "a\\u001b[2Jb"


def test_real_clients_streamed_or_not(server, model, capsys, caplog):
    server.script(Reply("Thought: x\nFinal Answer: 42", reasoning="Final Answer: no"))
    config = {"callbacks": [Handler()]}
    list(model.stream("hi", config))
    model.invoke("hi", config)
    server.script(Reply(refusal="No."))
    list(model.stream("hi", config))
    assert capsys.readouterr().out == "4242"
    assert not [record for record in caplog.records if "callback" in record.name]


def test_a_text_model(capsys):
    FakeListLLM(responses=["Final Answer: 42"]).invoke("hi", {"callbacks": [Handler()]})
    assert capsys.readouterr().out == "42"


def test_concurrent_answers_are_printed_one_after_another():
    handler = Handler(output=io.StringIO())
    answers = [f"{letter * 20}\n" for letter in "abcdefgh"]

    async def ask(answer):
        model = FakeListChatModel(responses=[f"Thought: hm\nFinal Answer: {answer}"], sleep=0)
        async for _ in model.astream("hi", {"callbacks": [handler]}):
            pass

    async def ask_all():
        await asyncio.gather(*map(ask, answers))

    asyncio.run(ask_all())
    assert sorted(handler.output.getvalue().splitlines(keepends=True)) == answers


def test_a_failed_run_gives_way():
    handler = Handler(output=io.StringIO())
    first, second = uuid4(), uuid4()
    handler.on_llm_new_token("Final Answer: a", run_id=first)
    handler.on_llm_new_token("Final Answer: b", run_id=second)
    handler.on_llm_end(LLMResult(generations=[]), run_id=second)
    assert handler.output.getvalue() == "a"
    handler.on_llm_error(OSError(), run_id=first)
    assert handler.output.getvalue() == "ab"
