import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel
from support.reading import splits
from support.wire import Call, Reply, events

import partialjson as pj

GO = {"to": 'Gr"az </tool_call> é', "n": [1, 2.5, None]}
STOP = {"hard": True}
A, B = json.dumps(GO, ensure_ascii=False), json.dumps(STOP)
BOTH = [("go", GO), ("stop", STOP)]


def named(name, arguments, key="arguments"):
    return f'{{"name": "{name}", "{key}": {arguments}}}'


def qwen(body):
    return f"<tool_call>\n{body}\n</tool_call>"


def each(template, between=""):
    return between.join(template.format(name=n, args=a) for n, a in [("go", A), ("stop", B)])


def read(chunks, **options):
    """The calls that are done, and the kind of error that followed them."""
    done = []
    try:
        for call in pj.stream(chunks, **options).tool_calls(in_text=True):
            done += [(call.name, call.args)] * call.done
    except pj.ParseError as error:
        return done, type(error)
    return done, None


def outcome(text):
    first, *rest = [read(chunks) for chunks in [*splits(text), *splits(text.encode())]]
    assert all(other == first for other in rest)
    return first


FAMILIES = {
    "Qwen": f"Sure.\n{qwen(named('go', A))}\n{qwen(named('stop', B))}<|im_end|>",
    "Qwen, in one tag": qwen(f"{named('go', A)}\n{named('stop', B)}"),
    "Qwen, fenced": qwen(f"```json\n[{named('go', A)}, {named('stop', B)}]\n```"),
    "Qwen, name last": each('<tool_call>{{"arguments": {args}, "name": "{name}"}}</tool_call>'),
    "Qwen, encoded twice": qwen(named("go", json.dumps(A))) + qwen(named("stop", json.dumps(B))),
    "Qwen, as Python": qwen(repr({"name": "go", "arguments": GO})) + qwen(named("stop", STOP)),
    "Qwen, as OpenAI": each(
        '<tool_call>{{"type": "function", "function": {{"name": "{name}", "arguments": {args}}}}}'
    ),
    "Mistral": each("[TOOL_CALLS]{name}[ARGS]{args}"),
    "Mistral, listed": f"[TOOL_CALLS][{named('go', A)}, {named('stop', B)}]</s>",
    "gpt-oss": "<|channel|>analysis<|message|>Hm.<|end|>"
    + each(
        "<|start|>assistant<|channel|>commentary to=functions.{name} <|constrain|>json"
        "<|message|>{args}<|call|>"
    ),
    "DeepSeek": each("<｜tool▁call▁begin｜>{name}<｜tool▁sep｜>{args}<｜tool▁call▁end｜>"),
    "DeepSeek, fenced": each(
        "<｜tool▁call▁begin｜>function<｜tool▁sep｜>{name}\n```json\n{args}\n```<｜tool▁call▁end｜>"
    ),
    "Kimi": each(
        "<|tool_call_begin|>functions.{name}:0<|tool_call_argument_begin|>{args}<|tool_call_end|>"
    ),
    "Llama": f"<|python_tag|>{named('go', A, 'parameters')}; {named('stop', B, 'parameters')}",
    "Llama, by name": each("<function={name}>{args}</function>"),
    "Llama 4": each('<|python_start|>{{"name": "{name}", "parameters": {args}}}<|python_end|>')
    + "<|eom|>",
    "Gemma": '<|tool_call>call:go{to:<|"|>Gr"az </tool_call> é<|"|>,n:[1,2.5,null]}<tool_call|>'
    "<|tool_call>call:stop{hard:true}<tool_call|><|tool_response>",
    "Granite": f"<|tool_call|>[{named('go', A)}, {named('stop', B)}]",
    "Nemotron": f"<TOOLCALL>[{named('go', A)}, {named('stop', B)}]</TOOLCALL>",
    "Phi, by prompt": f"functools[{named('go', A)}, {named('stop', B)}]",
    "Jamba, with no list": f"<tool_calls>\n{named('go', A)}\n{named('stop', B)}\n</tool_calls>",
    "Jamba": f"<tool_calls>[\n{named('go', A)},\n{named('stop', B)}\n]</tool_calls>",
    "Cohere": "<|START_ACTION|>["
    + each('{{"tool_call_id": "0", "tool_name": "{name}", "parameters": {args}}}', ",\n")
    + "]<|END_ACTION|>",
}


@pytest.mark.parametrize("text", FAMILIES.values(), ids=FAMILIES)
def test_each_family(text):
    assert outcome(text) == (BOTH, None)


@pytest.mark.parametrize("text", FAMILIES.values(), ids=FAMILIES)
def test_a_cut_off_call_is_never_done(text):
    for size in range(len(text)):
        done, _ = read([text[:size]])
        assert done == BOTH[: len(done)], text[:size]
        done, error = read(events("chat", Reply(text[:size], finish="length", size=999)))
        assert done == BOTH[: len(done)] and (done or error), text[:size]


@pytest.mark.parametrize(
    "template",
    [
        "<think>%s</think>No.",
        "Perhaps %s</think>No.",
        "For example:\n```\n%s\n```",
        "Write `%s` to go.",
        '{"example": %r}',
    ],
)
def test_a_draft_or_a_quotation_is_no_call(template):
    text = template % f"<tool_call>{named('stop', B)}</tool_call>"
    assert outcome(text) == ([], None)
    assert list(pj.stream([text]).tool_calls()) == []


@pytest.mark.parametrize(
    ("text", "done", "error"),
    [
        (qwen('{"name": "now"}'), [("now", {})], None),
        (qwen(named("now", "null")), [("now", {})], None),
        ("[TOOL_CALLS]now[ARGS]{}", [("now", {})], None),
        (qwen(named("stop", B)[:-1]), BOTH[1:], None),
        (qwen(named("stop", B)[:-2]), [], pj.TruncatedError),
        (qwen('{"name": "wipe"'), [], pj.TruncatedError),
        ("[TOOL_CALLS]wipe[ARGS]", [], pj.TruncatedError),
        ("<tool_call>", [], pj.TruncatedError),
        ("<think>" + qwen(named("stop", B)), [], pj.TruncatedError),
        ("[TOOL_CALLS]wipe[AR", [], pj.TruncatedError),
        (f"[TOOL_CALLS]stop[ARGS]{B}[TOOL_CA", BOTH[1:], None),
        (f"<function=stop>{B}</func", BOTH[1:], None),
        (f"[TOOL_CALLS][{named('stop', B)}, ", BOTH[1:], pj.TruncatedError),
        (f"[TOOL_CALLS][{named('stop', B)}, {named('go', A)[:-9]}", BOTH[1:], pj.TruncatedError),
        (qwen("") + qwen(named("stop", B)), BOTH[1:], pj.ParseError),
        (qwen("go there"), [], pj.ParseError),
        (qwen('{"name": "go", "to": "Graz"}'), [], pj.ParseError),
        (qwen('{"name": "go", "name": "stop"}'), [], pj.ParseError),
        (qwen('{"name": ["go"]}'), [], pj.ParseError),
        (qwen('{"arguments": {}}'), [], pj.ParseError),
        (qwen("[1]"), [], pj.ParseError),
        (qwen(named("go", "[1]")), [], pj.ParseError),
        (qwen(named("go", '{"a": 1}, "b": 2')), [], pj.ParseError),
        (qwen(named("go", A) + " and so on"), [], pj.ParseError),
    ],
)
def test_odd_calls(text, done, error):
    assert outcome(text) == (done, error)


@pytest.mark.parametrize("in_text", [True, False])
def test_xml_arguments_raise_and_name_their_format(in_text):
    text = qwen('<function=write>\n<parameter=body>\n{"a": 1}\n</parameter>\n</function>')
    with pytest.raises(pj.ParseError, match="Qwen3-Coder's XML"):
        list(pj.stream([text]).tool_calls(in_text=in_text))


@pytest.mark.parametrize("opener", ["<|python_tag|>", "<|python_start|>"])
def test_a_list_of_python_calls_names_its_format(opener):
    with pytest.raises(pj.ParseError, match=r"'go'.*Llama's Python"):
        list(pj.stream([opener + '[go(to="Graz")]']).tool_calls(in_text=True))


def test_a_call_in_an_xml_argument_is_never_done():
    content = f"<a></function>\n{qwen(named('stop', B))}"
    text = qwen(f"<function=write>\n<parameter=content>\n{content}\n</parameter>\n</function>")
    assert outcome(text) == ([], pj.ParseError)


@pytest.mark.parametrize(
    "quoted", ["Like ```%s``` so. ", "Like ```xml %s```: ", 'Say "%s". ', "It says:\n > Run %s\n"]
)
def test_a_call_that_is_quoted_inside_a_line(quoted):
    text = quoted % f"<tool_call>{named('stop', B)}</tool_call>"
    assert outcome(text + qwen(named("go", A))) == (BOTH[:1], None)


@pytest.mark.parametrize("before", ["```sh\nls\n", "```md\n```sh\nls\n```\n```\n"])
def test_a_call_in_a_fence_that_is_never_closed_is_not_lost_silently(before):
    text = qwen(named("go", A)) + "\n" + before + qwen(named("stop", B))
    assert outcome(text) == (BOTH[:1], pj.AmbiguousError)
    assert outcome(text + "\n```\n```\nls") == (BOTH[:1], None)


def test_while_it_is_off_the_error_names_the_option():
    with pytest.raises(pj.ParseError, match=r"as Qwen does \(in_text=True"):
        list(pj.stream([qwen(named("go", A))]).tool_calls())
    reply = Reply(qwen(named("go", A)), calls=[Call("stop", B)])
    assert {call.name for call in pj.stream(events("chat", reply)).tool_calls()} == {"stop"}


def test_a_call_that_is_also_sent_as_one_is_done_once():
    reply = Reply(FAMILIES["Qwen"], calls=[Call("stop", B)])
    assert read(events("chat", reply)) == (BOTH[::-1], None)


def test_a_sent_call_is_known_in_the_text_after_the_caller_has_changed_it():
    reply = Reply(qwen(named("stop", B)) * 2, calls=[Call("stop", B)])
    calls = pj.stream(events("anthropic", reply)).tool_calls(in_text=True)
    assert [call.args.pop("hard") for call in calls if call.done] == [True, True]


def test_calls_are_live_and_typed():
    class Pay(BaseModel):
        note: str
        amount: Decimal

    chunks = ['[TOOL_CALLS][{"name": "Pay", "arguments": {\'note\': "a', 'b", "amount": 1.10}']
    stream = pj.stream([*chunks, ', "id": "x1"}]'])
    first, *_, last = calls = list(stream.tool_calls([Pay], "note", in_text=True))
    assert (first.args.note, "".join(call.delta for call in calls)) == ("a", "ab")
    assert last == pj.ToolCall("x1", "Pay", Pay(note="ab", amount=Decimal("1.10")), True)
    assert last.raw == '{"note": "ab", "amount": 1.10}'
    assert len(stream.repairs) == 1


def test_a_broken_call_has_what_was_written():
    body = '{"name": "go", "to": "Graz"}'
    *_, call = pj.stream([qwen(body)]).tool_calls(in_text=True, errors="yield")
    assert (call.name, call.raw, call.done) == ("go", body, False)
    assert '"to" beside' in str(call.error)


def test_a_call_before_cut_off_words_may_be_a_draft():
    text = f"Perhaps {qwen(named('stop', B))} or rather"
    assert read(events("chat", Reply(text, finish="length"))) == ([], pj.TruncatedError)
    assert read(events("chat", Reply(text))) == (BOTH[1:], None)


def test_each_message_has_its_own_calls():
    first, second = qwen(named("go", A)), "Hm.</think>" + qwen(named("stop", B))
    items = [*events("anthropic", Reply(first)), *events("anthropic", Reply(second))]
    assert read(items) == (BOTH, None)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@settings(max_examples=100)
@given(st.dictionaries(st.text(max_size=3), VALUES, max_size=3), st.integers(1, 9))
def test_any_arguments_come_back(arguments, size):
    text = qwen(named("f", json.dumps(arguments)))
    chunks = [text[i : i + size] for i in range(0, len(text), size)]
    assert read(chunks) == ([("f", arguments)], None)
