"""The options and alignments, through each parser."""

import json
from pathlib import Path

import jsonpatch
import pytest
from langchain_core.exceptions import OutputParserException
from pydantic import BaseModel, ValidationError, field_validator
from support.chains import COUNTRIES, NAMES, TEXT, Countries, call_chunks, ending, replay, streamed

import partialjson as pj
from partialjson.langchain import (
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
    PydanticToolsParser,
    extract_country_names,
    select,
)

SLOPPY = TEXT[:-1] + ",}"
NEARLY = json.dumps({"output": COUNTRIES}).replace("name", "Name")
WRITTEN = f'On it.<tool_call>{{"name": "Countries", "arguments": {TEXT}}}</tool_call>'
CHAINS = {
    "json": lambda text, **o: replay(text) | JsonOutputParser(**o),
    "typed": lambda text, **o: replay(text) | PydanticOutputParser(pydantic_object=Countries, **o),
    "calls": lambda text, **o: replay(call_chunks("Countries", text)) | JsonOutputToolsParser(**o),
    "typed calls": lambda text, **o: (
        replay(call_chunks("Countries", text)) | PydanticToolsParser(tools=[Countries], **o)
    ),
}


@pytest.mark.parametrize("name", CHAINS)
def test_each_repair_is_heard_once(name):
    heard = []
    chain = CHAINS[name](SLOPPY, on_repair=heard.append)
    chain.invoke("hi")
    list((chain | select("..name")).stream("hi"))
    list(CHAINS[name](SLOPPY, on_repair=heard.append, diff=True).stream("hi"))
    assert [repair.kind for repair in heard] == ["trailing_comma"] * 3


@pytest.mark.parametrize("name", CHAINS)
def test_a_repair_can_be_refused(name):
    def refuse(repair):
        raise KeyError(repair.kind)

    assert isinstance(ending(CHAINS[name](SLOPPY, on_repair=refuse)), KeyError)


@pytest.mark.parametrize("name", ["json", "typed"])
def test_a_users_own_reasoning_markers(name):
    reply = '<mull>{"countries": [{"name": "Peru", "population": 1}]}</mull>' + TEXT
    chain = CHAINS[name](reply, reasoning=[("<mull>", "</mull>")])
    assert ending(chain) == ending(CHAINS[name](TEXT))
    assert streamed(chain | extract_country_names) == NAMES


def test_validators_get_the_context():
    class Price(BaseModel):
        amount: int

        @field_validator("amount")
        @classmethod
        def convert(cls, amount, info):
            return amount * info.context["rate"]

    text, context = '{"amount": 2}', {"rate": 3}
    calls = replay(call_chunks("Price", text))
    for chain in (
        replay(text) | PydanticOutputParser(pydantic_object=Price, context=context),
        calls | PydanticToolsParser(tools=[Price], first_tool_only=True, context=context),
        replay(text) | select("$", schema=Price, context=context),
        replay(text) | JsonOutputParser() | select("$", schema=Price, context=context),
    ):
        assert streamed(chain)[-1].amount == 6


@pytest.mark.parametrize("name", ["typed", "typed calls"])
def test_a_reply_that_nearly_fits_is_aligned_as_it_grows(name):
    assert ending(CHAINS[name](NEARLY)) == ending(CHAINS[name](TEXT))
    chain = CHAINS[name](NEARLY) | select("..name")
    assert streamed(chain) == NAMES
    assert "name='Fran'" in repr(streamed(CHAINS[name](NEARLY)))
    assert isinstance(ending(CHAINS[name](NEARLY, repair=False)), OutputParserException)
    document = None
    for patch in streamed(CHAINS[name](NEARLY, diff=True)):
        document = jsonpatch.apply_patch(document, patch)
    assert document in (COUNTRIES, [COUNTRIES])


def test_a_json_schema():
    parser = PydanticOutputParser(pydantic_object=Countries.model_json_schema())
    assert '"population"' in parser.get_format_instructions()
    assert ending(replay(NEARLY) | parser) == COUNTRIES
    assert streamed(replay(NEARLY) | parser | extract_country_names) == NAMES
    error = ending(replay(TEXT.replace("48", '"many"')) | parser)
    assert isinstance(error, ValidationError) and isinstance(error, OutputParserException)
    assert (replay(TEXT) | parser).get_output_jsonschema()


def test_a_bad_schema_is_refused_at_once():
    with pytest.raises((TypeError, ValueError)):
        PydanticOutputParser(pydantic_object={"type": "thing"})


def test_calls_that_are_written_in_the_text():
    parser = PydanticToolsParser(tools=[Countries], in_text=True)
    assert ending(replay(WRITTEN * 2) | parser) == [Countries(**COUNTRIES)] * 2
    assert "name='Fran'" in repr(streamed(replay(WRITTEN) | parser))
    assert parser.invoke(WRITTEN) == [Countries(**COUNTRIES)]
    cut = replay(WRITTEN[: WRITTEN.index("Spain")]) | parser
    assert isinstance(ending(cut), pj.TruncatedError)
    assert "in_text=True" in str(ending(replay(WRITTEN) | JsonOutputToolsParser()))


def test_an_error_has_its_call():
    for text in ('{"countries": 3}', '{"countries": 5*60}'):
        call = ending(CHAINS["typed calls"](text)).call
        assert (call.id, call.raw, call.done) == ("call_0", text, False)


PROGRAM = """
from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel
from typing_extensions import assert_type

import partialjson as pj
from partialjson import langchain as lc


class City(BaseModel):
    name: str


def log(repair: pj.Repair) -> None: ...


def use(model: BaseChatModel) -> None:
    assert_type(lc.structured(model, City, retries=1, on_repair=log).invoke(""), City)
    print(lc.structured(model, City, include_raw=True).invoke("")["raw"])
    print(lc.structured(model, {"type": "object"}).invoke("")["name"])
    parser = lc.PydanticOutputParser(pydantic_object=City, on_repair=log, context={})
    assert_type(parser.invoke(""), City)
    print(lc.PydanticOutputParser(pydantic_object={"type": "object"}).invoke("")["name"])
    lc.JsonOutputParser(reasoning=[("<a>", "</a>")], diff="append")
    lc.PydanticToolsParser(tools=[City], in_text=True)
    assert_type(next(lc.select("[*]", schema=City, on_repair=log).stream("")), City)
"""


def test_a_users_program_passes_strict_mypy(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(Path(__file__).parents[3]))
    report, _, status = mypy.run(["--strict", "--follow-imports=silent", "-c", PROGRAM])
    assert status == 0, report
