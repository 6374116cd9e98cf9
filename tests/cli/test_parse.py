import json

import jsonpatch
import pytest

import partialjson as pj

DOCUMENT = '{\n"rows": [{"name": "Côte"}, {"name": "日本"}],\n"note": "a\\nb"\n}\n'
VALUE = json.loads(DOCUMENT)


def lines(result):
    status, out, err = result
    assert (status, err) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize(
    "content",
    [
        DOCUMENT,
        "\ufeff" + DOCUMENT,
        DOCUMENT.replace("\n", "\r\n"),
        "Export of 3 May\n" + DOCUMENT,
        "\n\n" + DOCUMENT.replace("\n", "\n\n"),
        f"Sure:\n```json\n{DOCUMENT}```\nAnything else?",
    ],
)
@pytest.mark.parametrize("flags", [[], ["--documents"], ["--items", "$"], ["--live"]])
def test_files_as_people_save_them(run, content, flags):
    assert lines(run(content, *flags)) == [VALUE]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("flags", [[], ["--documents"], ["--no-extract"]])
def test_another_encoding_is_named(run, encoding, flags):
    status, out, err = run('{"name": "Côte"}'.encode(encoding), *flags)
    assert (status, out) == (1, "")
    assert "UTF-8" in err


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ['{"a": [1, 2]}', "[10, 20]\r\n", '"word"'])
@pytest.mark.parametrize("flags", [[], ["--documents"], ["--no-extract"]])
def test_utf_16_with_no_byte_order_mark_is_refused(run, encoding, text, flags):
    status, out, err = run(text.encode(encoding), *flags)
    assert (status, out) == (1, "")
    assert "UTF-16" in err


def test_views(run):
    assert lines(run(DOCUMENT, "--items", "rows[*].name")) == ["Côte", "日本"]
    assert lines(run(DOCUMENT, "--items", "rows[*]", "--drop")) == VALUE["rows"]
    assert lines(run('{"a": 1}\n{"a": 2}\n', "--documents")) == [{"a": 1}, {"a": 2}]
    assert run(DOCUMENT, "--text", "note") == (0, "a\nb", "")
    assert lines(run('["x"]', "--events")) == [
        {"event": "start", "path": [], "kind": "array"},
        {"event": "start", "path": [0], "kind": "string"},
        {"event": "delta", "path": [0], "text": "x"},
        {"event": "done", "path": [0], "value": "x"},
        {"event": "done", "path": [], "value": ["x"]},
    ]


def test_patches_rebuild_a_value_that_spans_several_reads(run):
    value = {"text": "é" * 100_000}
    patches = lines(run(json.dumps(value), "--patches"))
    assert len(patches) > 1
    assert jsonpatch.apply_patch({}, [op for patch in patches for op in patch]) == value
    assert lines(run(json.dumps(value), "--patches", "--append"))[1][0]["op"] == "append"


@pytest.mark.parametrize(
    ("content", "flags", "value"),
    [
        ('{"a": 1, "b": 12', ["--allow-truncated"], {"a": 1}),
        ('{"a": 1}\n{"a": 2}', ["--choose", "last"], {"a": 2}),
        ("[0.10000000000000000001]", ["--parse-float", "str"], ["0.10000000000000000001"]),
        ("[" * 300 + "]" * 300, ["--max-depth", "300"], json.loads("[" * 300 + "]" * 300)),
    ],
)
def test_options(run, content, flags, value):
    assert lines(run(content, *flags)) == [value]


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        ('{"a": 1,\n"b": 12', [], "--allow-truncated gives what came before): line 2 column 8"),
        ('{"a": 1}\n{"a": 2}', [], "--documents prints all): line 2 column 1"),
        ("[1,]", ["--no-repair"], "leaving out --no-repair"),
        ("Sure: [1]", ["--no-extract"], "line 1 column"),
        ("[[1]]", ["--max-depth", "1"], "--max-depth=1: line 1 column 2"),
        ("[1, 2]", ["--max-chars", "3"], "--max-chars=3"),
        ("", [], "No JSON found"),
        ('{"a": [1, NaN]}', [], "NaN at $.a[1]"),
        ('{"a b": -Infinity}', ["--patches"], "infinite"),
        ('{"a b": 1e999}', ["--documents"], 'too large number at $["a b"]'),
    ],
    ids=lambda argument: str(argument)[:20],
)
def test_bad_input_gives_one_message(run, content, flags, words):
    status, out, err = run(content, *flags)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


def test_a_very_deep_value_is_printed_or_gives_one_message(run):
    """From Python 3.14, how deep `json` can go depends on the size of the stack."""
    deep = "[" * 50_000 + "]" * 50_000
    refusal = "partialjson: the value is nested too deeply to print\n"
    assert run(deep, "--max-depth", "50000") in [(0, deep + "\n", ""), (1, "", refusal)]


def test_what_came_before_an_error_is_printed(run):
    assert run("[1, 2, NaN, 4]", "--items", "[*]")[:2] == (1, "1\n2\n")
    assert run("[1, 2, 3", "--items", "[*]")[:2] == (1, "1\n2\n")


@pytest.mark.parametrize(
    "flags",
    [
        ["--items", "[-1]"],
        ["--text", "a[*]"],
        ["--events", "--patches"],
        ["--append"],
        ["--drop"],
        ["--max-depth", "0"],
        ["--schema", "no_such_module:Model"],
        ["--schema", "builtins:int", "--events"],
        ["--unknown"],
    ],
)
def test_usage(run, flags):
    status, out, err = run(DOCUMENT, *flags)
    assert (status, out) == (2, "")
    assert "partialjson: " in err


def test_repairs_go_to_standard_error(run):
    assert run("{\"a\": 'x'}", "--repairs") == (
        0,
        '{"a": "x"}\n',
        "partialjson: repair: single_quotes at char 6, $.a\n",
    )


def test_json_output_has_no_control_characters(run):
    value = {"\x9b": "\x1b[2J\x7f\u202e\u2028"}
    result = run(json.dumps(value))
    assert result[1].rstrip("\n").isprintable()
    assert lines(result) == [value]


def test_version_names_the_build(run):
    compiled = type(pj.Parser.feed).__name__ != "function"
    build = "compiled" if compiled else "uncompiled"
    assert run("", "--version") == (0, f"partialjson {pj.__version__} ({build})\n", "")
