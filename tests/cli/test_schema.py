import json
import sys

import pytest

MODELS = """
import datetime, pydantic

class Row(pydantic.BaseModel):
    day: datetime.date = pydantic.Field(alias="Day")
    size: float = 0
    extra: object = None
"""
ROW = {"Day": "2024-05-03", "size": 2.0, "extra": None}


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    (tmp_path / "cli_models.py").write_text(MODELS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize(
    ("around", "flags"), [("%s", []), ("%s", ["--documents"]), ("[%s]", ["--items", "[*]"])]
)
def test_the_validated_value_is_printed(run, around, flags):
    text = around % '{"Day": "2024-05-03", "size": "2"}'
    status, out, _ = run(text, "--schema", "cli_models:Row", *flags)
    assert (status, json.loads(out)) == (0, ROW)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"size": 1}', "Field required"),
        ('{"Day": "2024-05-03", "size": NaN}', "NaN at $.size"),
        ('{"Day": "2024-05-03", "extra": [NaN]}', "NaN at $.extra[0]"),
    ],
)
def test_an_invalid_value_is_refused(run, text, words):
    status, out, err = run(text, "--schema", "cli_models:Row")
    assert (status, out) == (1, "")
    assert words in err


def test_a_json_schema_in_a_file(run, tmp_path):
    (tmp_path / "row.json").write_text('{"properties": {"size": {"type": "string"}}}')
    status, out, err = run('{"Size": 1.50}', "--schema", "row.json", "--repairs")
    assert (status, json.loads(out)) == (0, {"size": "1.50"}) and "key_spelling" in err
    assert run('{"size": []}', "--schema", "row.json")[0] == 1
    for bad in ["[]", '{"type": "text"}', "{"]:
        (tmp_path / "row.json").write_text(bad)
        assert run("{}", "--schema", "row.json")[0] == 2
