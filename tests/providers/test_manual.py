import pytest
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from support.manual import run_page
from support.server import KEY, Call, Reply

import partialjson as pj


@pytest.fixture(scope="module")
def page(server):
    """The names that the page defines, after its examples have run."""
    city = Reply(['{"city": "Pa', 'ris"}'])
    server.script(city, Reply(calls=[Call("book", '{"city": "Graz"}')]), city)
    url = f"{server.url}/v1"
    model = OpenAIChatModel("test", provider=OpenAIProvider(base_url=url, api_key=KEY))
    names = {"client": server.client("chat"), "MODEL": "test", "BASE_URL": url, "model": model}
    return run_page("docs/providers.md", **names)


def test_the_recipe_keeps_reasoning_apart(server, page):
    server.script(Reply('{"a": [1]', reasoning='{"a": 0}'))
    stream = pj.stream(page["adapted"](page["model"], "hi"))
    assert "".join(text for _, text in stream.merge(thought=stream.reasoning())) == '{"a": 0}'
    assert pj.stream(page["adapted"](page["model"], "hi")).collect() == {"a": [1]}


@pytest.mark.parametrize("finish", ["length", "repetition", None])
def test_the_recipe_keeps_a_cut(server, page, finish):
    server.script(Reply(calls=[Call("wipe")], finish=finish))
    with pytest.raises(pj.TruncatedError):
        list(pj.stream(page["adapted"](page["model"], "hi")).tool_calls())
