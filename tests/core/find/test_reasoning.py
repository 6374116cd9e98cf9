import pytest
from support.oracles import drain
from support.reading import parse, splits

import partialjson as pj

DRAFT = 'Perhaps\n```json\n{"a": 0}\n```\nor {"a": ["x. No.'
FAMILIES = [
    ("<think>", "</think>"),
    ('<Thinking effort="high">', "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<thought>", "</thought>"),
    ("<seed:think>", "</seed:think>"),
    ("<mm:think>", "</mm:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought\n", "<channel|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_TEXT|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>"),
    ("<|open|>think<|sep|>", "<|close|>think<|sep|><|open|>response<|sep|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("analysis", "assistantfinal"),
]
FILE = '\n{"a": 1}\n'
OTHER_CALLS = [
    ("Qwen3-Coder", f"<tool_call>\n<function=f>\n<parameter=p>{FILE}</parameter>\n</function>"),
    ("GLM", f"<tool_call>f\n<arg_key>p</arg_key><arg_value>{FILE}</arg_value></tool_call>"),
    ("XML", f'<invoke name="f"><parameter name="p">{FILE}</parameter></invoke>'),
    ("Python", '<|python_tag|>f.call(p=["a"])<|eom_id|>'),
]


@pytest.mark.parametrize(("opener", "closer"), FAMILIES)
def test_a_draft_is_never_the_answer(opener, closer):
    assert parse(f'{opener}{DRAFT}{closer}{{"a": 1}}') == {"a": 1}
    assert parse(f"{opener}{DRAFT}{closer}7") == 7
    assert parse(f'So\n{{"a": 0}}\nNo.{closer}It is {{"a": 1}} then') == {"a": 1}
    with pytest.raises(pj.TruncatedError):
        parse(opener + DRAFT)
    with pytest.raises(pj.NoJSONError):
        parse(f"{opener}{DRAFT}{closer}I cannot say.")


@pytest.mark.parametrize(("opener", "closer"), FAMILIES)
def test_a_marker_in_a_string_or_in_backticks_is_text(opener, closer):
    note = opener.replace('"', "'").strip() + closer
    assert parse(f'Here: {{"a": "{note}"}}') == {"a": note}
    assert parse(f'{{"a": 1}} has no `{closer}`.') == {"a": 1}


def test_own_markers():
    own = [("@@draft", "@@done"), ("[[", "]]")]
    text = '@@draft\n{"a": 0}\n@@done {"a": 1}'
    assert parse(text, reasoning=own) == {"a": 1}
    assert list(pj.stream(text, reasoning=own).documents()) == [{"a": 1}]
    with pytest.raises(pj.AmbiguousError):
        parse(text)
    with pytest.raises(pj.NoJSONError):  # valid JSON as it stands, so `loads` is tempted
        parse("[[1]]", reasoning=own)
    with pytest.raises(pj.NoJSONError):
        pj.loads("[[1]]", schema=list[list[int]], reasoning=own)


@pytest.mark.parametrize(("format", "call"), OTHER_CALLS)
def test_nothing_in_a_call_that_is_not_json_is_a_candidate(format, call):
    with pytest.raises(pj.NoJSONError, match=format):
        parse("I will write it.\n" + call)
    assert parse(call + 'It wrote {"b": 2} there') == {"b": 2}
    for chunks in splits(call):
        assert drain(pj.stream(chunks).documents()) == ([], pj.NoJSONError)
