import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reading import splits

import partialjson as pj
from partialjson.core.markup import split
from partialjson.core.markup.split import Splitter
from partialjson.core.options import Settings

WITHDRAWN, END = "was reasoning", "end"
BODY = '{"to": "Graz"}'
NAMED = '{"name": "go", "arguments": {"to": "Graz"}}'


def spell(pieces):
    """Content as it is, reasoning in a list, and a call as its family, body, name and text."""
    out, last = [], None
    for piece in pieces:
        if piece.kind == split.MARKER:
            continue
        if piece.kind == split.CALL_START:
            out.append((piece.call.family, piece.call.body, piece.call.name, ""))
        elif piece.kind == split.CALL_TEXT:
            out[-1] = (*out[-1][:3], out[-1][3] + piece.text)
        elif piece.kind == split.CONTENT:
            out.append((out.pop() if last == piece.kind else "") + piece.text)
        elif piece.kind == split.REASONING:
            out.append([(out.pop()[0] if last == piece.kind else "") + piece.text])
        else:
            out.append(END if piece.kind == split.CALL_END else WITHDRAWN)
        last = piece.kind
    return out


def pieces_of(chunks, **options):
    splitter = Splitter(Settings(options))
    for chunk in chunks:
        splitter.feed(chunk)
    splitter.close(False)
    return splitter.pieces


def parts(text, **options):
    whole = pieces_of([text], **options)
    for piece in whole:
        assert text.startswith(piece.text, piece.pos)
    for chunks in [*splits(text), *splits(text.encode())]:
        assert spell(pieces_of(chunks, **options)) == spell(whole), chunks
    return spell(whole)


REASONING = [
    "<think>%s</think>%s",
    "<THINK>%s</Thinking >%s",
    '<thinking mode="deep">%s</thinking>%s',
    "<reasoning>%s</reasoning>%s",
    "<scratchpad>%s</scratchpad>%s",
    "<seed:think>%s</seed:think>%s",
    "<mm:think>%s</mm:think>%s",
    "<|begin_of_thought|>%s<|end_of_thought|><|begin_of_solution|>%s<|end_of_solution|>",
    "<|inner_prefix|>%s<|inner_suffix|>%s",
    "<|open|>think<|sep|>%s<|close|>think<|sep|><|open|>response<|sep|>%s<|close|>response<|sep|>",
    "<thought>%s</thought>%s",
    "[THINK]%s[/THINK]%s</s>",
    "◁think▷%s◁/think▷%s",
    "<|channel>thought%s<channel|>%s<turn|>",
    "<|START_THINKING|>%s<|END_THINKING|><|START_RESPONSE|>%s<|END_RESPONSE|>",
    "<|channel|>analysis<|message|>%s<|end|><|start|>assistant<|channel|>final<|message|>%s",
    "<|start|>assistant<|channel|>analysis<|message|>%s"
    "<|channel|>final <|constrain|>json<|message|>%s<|return|>",
    "analysis%sassistantfinal%s",
]


@pytest.mark.parametrize("template", REASONING)
def test_reasoning(template):
    draft = f'Is a < b [1]?\n```json\n{{"a": "x\n<tool_call>{NAMED}</tool_call> data'
    assert parts(template % (draft, "Yes, ä")) == [[draft], "Yes, ä"]


CALLS = [
    ("Qwen", "named calls", "", "<tool_call>%s</tool_call><|im_end|>", f"\n{NAMED}\n"),
    ("Qwen", "named calls", "", "<tool_call>%s</tool_call>", f"\n```json\n{NAMED}\n```\n"),
    ("Mistral", "named calls", "", "[TOOL_CALLS]%s</s>", f"[{NAMED}]"),
    ("Mistral", "arguments", "go", "[TOOL_CALLS]go[ARGS]%s</s>", BODY),
    ("Mistral", "arguments", "go", "[TOOL_CALLS]go[CALL_ID]a1b2c3d4e[ARGS]%s</s>", BODY),
    ("Mistral", "arguments", "go", "[TOOL_CALLS]go%s</s>", BODY),
    (
        "gpt-oss",
        "arguments",
        "g" * 64,
        f"<|start|>assistant<|channel|>commentary to=functions.{'g' * 64} <|constrain|>json"
        "<|message|>%s<|call|>",
        BODY,
    ),
    (
        "gpt-oss",
        "arguments",
        "go",
        "<|start|>assistant to=functions.go<|channel|>commentary json<|message|>%s<|call|>",
        BODY,
    ),
    ("gpt-oss", "arguments", "go", "assistantcommentary to=functions.go json%s<|call|>", BODY),
    (
        "DeepSeek",
        "arguments",
        "go",
        "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>go<｜tool▁sep｜>%s<｜tool▁call▁end｜>"
        "<｜tool▁calls▁end｜><｜end▁of▁sentence｜>",
        BODY,
    ),
    (
        "DeepSeek",
        "arguments",
        "go",
        "<｜tool▁call▁begin｜>function<｜tool▁sep｜>go\n```json%s```<｜tool▁call▁end｜>",
        f"\n{BODY}\n",
    ),
    (
        "Kimi",
        "arguments",
        "go",
        "<|tool_calls_section_begin|><|tool_call_begin|>functions.go:0"
        "<|tool_call_argument_begin|>%s<|tool_call_end|><|tool_calls_section_end|>",
        BODY,
    ),
    ("Llama", "named calls", "", "<|python_tag|>%s<|eom_id|>", NAMED),
    ("Llama", "arguments", "go", "<function=go>%s</function>", BODY),
    (
        "Gemma",
        "arguments",
        "go",
        "<|tool_call>call:go%s<tool_call|>",
        '{to:<|"|>a "b <tool_call|> \\<|"|>,n:2}',
    ),
    ("Granite", "named calls", "", "<|tool_call|>%s<|/tool_call|>", f"[{NAMED}]"),
    ("Nemotron", "named calls", "", "<TOOLCALL>%s</TOOLCALL>", f"[{NAMED}]"),
    ("Jamba", "named calls", "", "<tool_calls>%s</tool_calls>", f"\n[{NAMED}]\n"),
    ("Cohere", "named calls", "", "<|START_ACTION|>%s<|END_ACTION|>", f"[\n{NAMED}\n]"),
    (
        "Qwen3-Coder's XML",
        "not JSON",
        "go",
        "<tool_call>\n<function=go>%s</function></tool_call>",
        f"\n<parameter=to>\n{BODY} and </function> </think>\n</parameter>\n",
    ),
    ("Qwen3-Coder's XML", "not JSON", "go", "<function=go>%s</function>", "\n"),
    (
        "GLM's XML",
        "not JSON",
        "go",
        "<tool_call>go%s</tool_call>",
        f"\n<arg_key>to</arg_key>\n<arg_value>{BODY}</arg_value>\n",
    ),
    ("GLM's XML", "not JSON", "go", "<tool_call>go%s</tool_call>", "\n"),
    (
        "MiniMax's XML",
        "not JSON",
        "go",
        '<minimax:tool_call>\n<invoke name="go">%s</minimax:tool_call>',
        f'\n<parameter name="to">{BODY}</parameter>\n</invoke>\n',
    ),
    (
        "DeepSeek's DSML",
        "not JSON",
        "go",
        '<｜DSML｜function_calls><｜DSML｜invoke name="go">%s</｜DSML｜invoke>'
        "</｜DSML｜function_calls>",
        '<｜DSML｜parameter name="to" string="false">[1]</｜DSML｜parameter>',
    ),
    (
        "Seed-OSS's XML",
        "not JSON",
        "go",
        "<seed:tool_call>\n<function=go>%s</seed:tool_call>",
        "<parameter=to>[1]</parameter></function>",
    ),
    (
        "DeepSeek's DSML",
        "not JSON",
        "go",
        '<｜DSML｜ calls><｜DSML｜ invoke name="go">%s</｜DSML｜ invoke></｜DSML｜ calls>',
        '<｜DSML｜ parameter name="to" string="false">[1]</｜DSML｜ parameter>',
    ),
    (
        "Kimi K3's XTML",
        "not JSON",
        "go",
        '<|open|>tools<|sep|><|open|>call tool="go" index="1"<|sep|>%s<|close|>call<|sep|>'
        "<|close|>tools<|sep|>",
        f'<|open|>argument key="to" type="string"<|sep|>{BODY}<|close|>argument<|sep|>',
    ),
    (
        "FunctionGemma's syntax",
        "not JSON",
        "go",
        "<start_function_call>call:go%s<end_function_call>",
        "{to:<escape>Graz<escape>}",
    ),
    ("LFM's Python", "not JSON", "go", "<|tool_call_start|>[%s<|tool_call_end|>", 'go(to=["a"])]'),
    ("gpt-oss", "arguments", "go", "assistantcommentary to=functions.gojson%s<|call|>", BODY),
    ("gpt-oss", "arguments", "to_json", "assistantcommentary to=to_json%s<|call|>", BODY),
    ("XML", "not JSON", "go", '<invoke name="go">%s</invoke>', "<parameter>[1]</parameter>"),
    ("XML", "not JSON", "", "<tool_call>%s</tool_call>", "<name>go</name>"),
    ("Llama's Python", "not JSON", "go.call", "<|python_tag|>%s<|eom_id|>", 'go.call(to=["a"])'),
]


@pytest.mark.parametrize(("family", "body", "name", "template", "text"), CALLS)
def test_calls(family, body, name, template, text):
    call = [(family, body, name, text), END]
    assert parts("I will go." + template % text) == ["I will go.", *call]
    assert parts((template % text).removesuffix("</s>") + template % text) == call * 2


@pytest.mark.parametrize("call", [template % text for *_, template, text in CALLS])
def test_a_quoted_or_drafted_call_is_no_call(call):
    fenced = f"Like this:\n````\n{call}\n````\nSee?"
    assert parts(fenced) == [fenced]
    assert parts(f"<think>{call}[/THINK]".replace("</think>", "") + "</think>")[1:] == []
    if "\n" not in call:
        assert parts(f"Write `{call}` there.") == [f"Write `{call}` there."]


@pytest.mark.parametrize(
    "text",
    [
        "No `<think>` tags here.\nFinal Answer: 42",
        "No `a </think> b` or ``a ` <think>`` here.",
        "No <think> tags, and no </think> tag.",
        "Use <think> and </think>",
        "It goes in <think>...</think> tags, or in <thought>.",
        'The marker "[THINK]" and the token ("<|end|>") are rare.',
        "Use the <tool_call> tag.",
        '{"note": "[THINK] a\\"</think>", "b": [\'<tool_call>\']}',
        '"<think>a"',
        "```xml\n<think>\nhm\n</think>\n```",
        '```sh\necho "a"</think>\nx = "```"\n<think>\n```',
        '```json\n<tool_call>{"name": "go"}</tool_call>\n```',
        "~~~\n<think>\n```\n[THINK]\n~~~",
        "analysis of the data: an assistantfinal",
        "<think/>a<thinker>b <s>old</s> new</function> ~ <think a",
        "a <thi",
    ],
)
def test_a_marker_that_is_only_mentioned_is_text(text):
    assert parts(text) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hm.\n</think>Yes", ["Hm.\n", WITHDRAWN, "Yes"]),
        ("Hm.\n[BEGIN FINAL RESPONSE]Yes[END FINAL RESPONSE]", ["Hm.\n", WITHDRAWN, "Yes"]),
        ("<think>end with </think> then</think>b", [["end with </think> then"], "b"]),
        (" </think>Yes", [" Yes"]),
        ("Hm.assistantfinalYes", ["Hm.", WITHDRAWN, "Yes"]),
        ("```\nopen\n</think>Yes", ["```\nopen\n", WITHDRAWN, "Yes"]),
        ('{"a": "open\n</think>Yes', ['{"a": "open\n', WITHDRAWN, "Yes"]),
        ("No `<think>` here.\nHm</think>Yes", ["No `<think>` here.\nHm", WITHDRAWN, "Yes"]),
        ("It`s\n<think>a</think>b", ["It`s\n", ["a"], "b"]),
        ("Use ``` or ```x``` <think>a</think>b", ["Use ``` or ```x``` ", ["a"], "b"]),
        ("```x```<think>a</think>b", ["```x```", ["a"], "b"]),
        ("```\n[1]``` <think>a</think>b", ["```\n[1]``` ", ["a"], "b"]),
        ("```json\n<think>a</think>b", ["```json\n", ["a"], "b"]),
        ('He said "yes," <think>a</think>b', ['He said "yes," ', ["a"], "b"]),
        ("<think>no `</think>` yet</reasoning></think>b", [["no `</think>` yet</reasoning>"], "b"]),
        ('<think>say "a"</think>"a"', [['say "a"'], '"a"']),
        ("<think>cut </thi", [["cut </thi"]]),
        ("\ufeff<think>a</think>b", [["a"], "b"]),
        (
            "<|channel|>commentary<|message|>Wait.<|end|><|channel|>final<|message|>Yes",
            ["Wait.Yes"],
        ),
        ("analysisHm.assistantcommentaryWait.assistantfinalYes", [["Hm."], "Wait.Yes"]),
        (
            " to=functions.go<|channel|>commentary<|message|>{}",
            [" ", ("gpt-oss", "arguments", "go", "{}")],
        ),
        (
            "<tool_call>{}</tool_call></think>Yes",
            [("Qwen", "named calls", "", "{}"), END, WITHDRAWN, "Yes"],
        ),
        (
            '<tool_call>{"a": "27" x", "b": "\n</tool_call>"}</tool_call>Done',
            [("Qwen", "named calls", "", '{"a": "27" x", "b": "\n</tool_call>"}'), END, "Done"],
        ),
        ("[TOOL_CALLS]get_wea", [("Mistral", "named calls", "", "get_wea")]),
        ("<tool_call>\n", [("Qwen", "named calls", "", "\n")]),
    ],
)
def test_parts(text, expected):
    assert parts(text) == expected


def test_a_call_keeps_the_id_that_the_model_gave_it():
    texts = [
        "[TOOL_CALLS]go[CALL_ID]a1[ARGS]",
        "<|tool_call_begin|>go:0<|tool_call_argument_begin|>",
    ]
    assert [pieces_of(text)[0].call.id for text in texts] == ["a1", "go:0"]


def test_own_markers():
    own = [("BEGIN {name}", "END"), ("```muse", "```"), ("«", "»")]
    assert parts("a BEGIN {name}b<think> end ENDc", reasoning=own) == ["a ", ["b<think> end "], "c"]
    assert parts("```muse\nb\n```c\n```\nd\n```", reasoning=own) == [["\nb\n"], "c\n```\nd\n```"]
    assert parts("«a»b»cEND", reasoning=own) == [["a"], "b»c", WITHDRAWN]


def test_only_what_may_become_a_marker_is_held_back():
    splitter = Splitter(Settings({}))
    for chunk, given_ in [
        ("Is a", "Is a"),
        (" <", " "),
        (" b? ``", "< b? ``"),
        ("`js", "`js"),
        ("\n```\ndata [", "\n```\ndata "),
        ('1, "\\', '[1, "\\'),
    ]:
        splitter.feed(chunk)
        assert spell(splitter.pieces) == [given_]
        splitter.pieces.clear()


def test_bad_input_raises_after_what_came_before_it():
    splitter = Splitter(Settings({"max_chars": 3}))
    with pytest.raises(pj.LimitError, match="max_chars=3"):
        splitter.feed("bcdef")
    assert spell(splitter.pieces) == ["bcd"]
    with pytest.raises(pj.ParseError, match="UTF-8"):
        pieces_of([b"a\xff"])
    with pytest.raises(pj.ParseError, match="UTF-8"):
        pieces_of([b"a\xc3"])
    splitter = Splitter(Settings({}))
    splitter.feed(b"<think>a\xc3")
    splitter.close(True)
    assert splitter.is_in_reasoning()


BITS = "<think> </think> <tool_call> </tool_call> [TOOL_CALLS] [ARGS] analysis assistantfinal A a"
BITS += """ ` `` ``` ~~~ json " ' \\ { } [ ] : , . <|"|> <function=f> <|end|> </s> <"""


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*BITS.split(), " ", " ", "\n"]), max_size=16).map("".join))
def test_chunking_never_matters(text):
    parts(text)
