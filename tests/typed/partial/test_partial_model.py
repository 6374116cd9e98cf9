import gc
import os
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from pydantic import AnyUrl, Base64Bytes, BaseModel, Field, IPvAnyAddress, create_model
from support import typed as m
from support.manual import run_page
from support.typed import partials

import partialjson as pj
from partialjson.typed.partial.models import _Maker

HERE = Path(__file__).parent
PATH = os.pathsep.join(str(Path(module.__file__).parents[1]) for module in (pj, m))


def run_python(code, given=b""):
    environment = {**os.environ, "PYTHONPATH": PATH}
    done = subprocess.run(
        [sys.executable, "-c", code], input=given, env=environment, capture_output=True, cwd=HERE
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def test_a_partial_is_not_the_model():
    partial = partials('{"name": "Norway", "cities": [{"name": "Os', m.Country)[-1]
    assert type(partial) is pj.partial_model(m.Country)
    assert not isinstance(partial, m.Country)
    assert repr(partial.cities) == "[PartialCity(name='Os', population=None)]"
    text = partial.model_dump_json(exclude_unset=True)
    assert text == '{"name":"Norway","cities":[{"name":"Os"}]}'
    assert type(partial).model_validate_json(text) == partial
    assert partial.model_copy(update={"capital": None}) != partial
    assert len({partial.cities[0], pj.partial_model(m.City)(name="Os")}) == 1


def test_the_partial_type_of_other_schemas():
    assert pj.partial_model(list[m.City]) == list[pj.partial_model(m.City)]
    assert list(pj.partial_model(m.Trip).model_fields) == ["to", "stops", "days"]
    assert "required" not in str(pj.partial_model(m.Tree).model_json_schema())


@pytest.mark.filterwarnings("error")
def test_dumps_follow_the_models_fields():
    class Account(BaseModel):
        user_name: str = Field(alias="userName")
        token: str = Field(exclude=True, repr=False)
        key: Base64Bytes

    partial = partials('{"userName": "a", "token": "hidden", "key": "/w=="}', Account)[-1]
    assert partial.model_dump_json(by_alias=True) == '{"userName":"a","key":"/w=="}'
    assert partial.token == "hidden" and "hidden" not in repr(partial)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("annotation", "text"),
    [(Fraction, "1/2"), (ZoneInfo, "UTC"), (IPvAnyAddress, "::1"), (AnyUrl, "a://b"), (Path, "a")],
)
def test_rarer_types_dump_as_json(annotation, text):
    document = f'{{"field":"{text}"}}'
    partial = partials(document, create_model("Holder", field=(annotation, ...)))[-1]
    assert partial.model_dump_json() == document


def test_partials_unpickle_in_another_process():
    sent = [
        partials('{"items": [{"items": [{"name": "a"}', m.Page[m.Page[m.City]])[-1],
        partials('{"trips": [{"stops": ["a"], "days": 2}', m.Plan)[-1],
        partials('{"names": ["a"], ', m.Roots)[-1],
    ]
    code = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    assert pickle.loads(run_python(code, pickle.dumps(sent))) == sent


def test_pydantic_is_loaded_only_for_a_schema():
    code = (
        "import sys, partialjson as pj; pj.partial_model; pj.loads('[1,]'); pj.Parser().feed('[');"
        "list(pj.stream(['[]'])); print([name for name in sys.modules if 'pydantic' in name])"
    )
    assert run_python(code).strip() == b"[]"


def test_the_manual():
    run_page("docs/typed.md")


def test_a_pickle_names_only_public_names():
    partial = partials('{"items": [{"name": "a", "cities": []}, {', m.Page[m.Country])[-1]
    assert re.findall(rb"partialjson[\w.]*\n\w+", pickle.dumps(partial, 2)) == [
        b"partialjson\npartial_model"
    ]


def test_a_partial_survives_a_checkpoint():
    serde = pytest.importorskip("langgraph.checkpoint.serde.jsonplus").JsonPlusSerializer()
    sent = [
        partials('{"name": "a", "cities": [{"name": "b"}, {"population": 1,', m.Country)[-1],
        partials('{"pets": [{"kind": "cattle", "name": "B', m.Farm)[-1],
        partials('{"firstName": "a", "homeTown": {', m.Camel)[-1],
        partials('{"price": 1.10, "day": "2024-05-17", "colour": "red", ', m.Scalars)[-1],
        partials('{"names": ["a", "b', m.Roots)[-1],
    ]
    kind, data = serde.dumps_typed(sent)
    assert serde.loads_typed((kind, data)) == sent
    code = (
        "import sys, support.typed; from langgraph.checkpoint.serde.jsonplus import *;"
        f"print(JsonPlusSerializer().loads_typed(({kind!r}, sys.stdin.buffer.read())))"
    )
    assert run_python(code, data).decode().strip() == repr(sent)


def test_a_collection_while_a_partial_model_is_looked_up(monkeypatch):
    class Town(BaseModel):
        name: str

    link = _Maker.link
    kept = [pj.partial_model(Town)]

    def collect_and_link(maker):
        kept.clear()
        gc.collect()
        link(maker)

    monkeypatch.setattr(_Maker, "link", collect_and_link)
    assert list(pj.partial_model(Town).model_fields) == ["name"]
