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


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ('{"name": "f", "input_schema": {"required": ["size"]}}', "checks nothing"),
        ('{"size": "number"}', "checks nothing"),
        ('{"type": "object",}', "not valid JSON"),
    ],
)
def test_a_file_that_is_no_schema_is_refused(run, tmp_path, saved, words):
    (tmp_path / "row.json").write_text(saved)
    status, out, err = run("{}", "--schema", "row.json")
    assert (status, out) == (2, "") and words in err


@pytest.mark.parametrize("name", ["cli_models", "cli_models.py", "./cli_models.py:Row"])
def test_a_mistyped_name_is_told_the_form(run, name):
    status, _, err = run("{}", "--schema", name)
    assert status == 2 and "MODULE:NAME" in err
