"""The markup of each family of models. A new family is one more row.

`marker.py` explains the patterns. Where several match, the first one wins.
"""

from __future__ import annotations

from typing import Final

from partialjson.core.markup.marker import (
    ARGUMENTS,
    CLOSES_CALL,
    CLOSES_REASONING,
    MEANS_NOTHING,
    NAMED_CALLS,
    NOT_JSON,
    OPENS_CALL,
    OPENS_CONTENT,
    OPENS_REASONING,
    Marker,
)


def reasoning(opener: str, *closers: str, is_literal: bool = False) -> list[Marker]:
    marker = Marker(OPENS_REASONING, opener, is_literal)
    marker.closers = [Marker(CLOSES_REASONING, closer, is_literal) for closer in closers]
    # A closer with no opener withdraws all before it, which is too much for mere punctuation.
    worded = [any([c.isalpha() for c in closer]) for closer in closers]
    return [marker, *[closer for k, closer in enumerate(marker.closers) if worded[k]]]


def _tags(*names: str) -> list[Marker]:
    """Reasoning in tags. Any of these names closes any other."""
    closers = [f"</{name} >" for name in names]
    rows = [reasoning(f"<{name} {{attributes}}", *closers) for name in names]
    return [*[row[0] for row in rows], *rows[0][1:]]


def _call(body: str, opener: str, *closers: str) -> list[Marker]:
    marker = Marker(OPENS_CALL, opener)
    marker.body = body
    marker.closers = [Marker(CLOSES_CALL, closer) for closer in closers]
    return [marker, *marker.closers]


def _content(*patterns: str) -> list[Marker]:
    return [Marker(OPENS_CONTENT, pattern) for pattern in patterns]


def _nothing(*patterns: str) -> list[Marker]:
    return [Marker(MEANS_NOTHING, pattern) for pattern in patterns]


def _family(name: str, *rows: list[Marker]) -> list[Marker]:
    markers = [marker for row in rows for marker in row]
    for marker in markers:
        marker.family = name
    return markers


def _channels(name: str, *rows: list[Marker]) -> list[Marker]:
    """A family whose reasoning lasts until its next marker of any kind."""
    markers = _family(name, *rows)
    for marker in markers:
        if marker.role == OPENS_REASONING:
            marker.closers = [other for other in markers if not other.only_first]
    return markers


_TO: Final = "to= ?functions. {name}"
_MESSAGE: Final = "?<|constrain|> ?{word} <|message|>"

_FAMILIES: Final = [
    _family(
        "Qwen3-Coder's XML",
        _call(NOT_JSON, "<tool_call> <function= {name} > =<", "</function>"),
        _call(NOT_JSON, "<function= {name} > =<", "</function>"),
    ),
    _family(
        "Seed-OSS's XML",
        _tags("seed:think"),
        _call(NOT_JSON, "<seed:tool_call> ?<function= ?{name} ?>", "</seed:tool_call>"),
    ),
    _family(
        "GLM's XML",
        _call(NOT_JSON, "<tool_call> {name} =<arg_key>", "</tool_call>"),
        _call(NOT_JSON, "<tool_call> {name} =</tool_call>", "</tool_call>"),
    ),
    _family(
        "MiniMax's XML",
        _tags("mm:think"),
        _call(NOT_JSON, '<minimax:tool_call> <invoke name=" {name} ">', "</minimax:tool_call>"),
        _call(NOT_JSON, "<minimax:tool_call>", "</minimax:tool_call>"),
    ),
    _family(
        "DeepSeek's DSML",
        _call(NOT_JSON, '<｜DSML｜ invoke name=" {name} ">', "</｜DSML｜ invoke>"),
        _nothing("<｜DSML｜ ?function_ ?tool_ calls>", "</｜DSML｜ ?function_ ?tool_ calls>"),
    ),
    _family(
        "Kimi K3's XTML",
        reasoning("<|open|>think<|sep|>", "<|close|>think<|sep|>"),
        _call(
            NOT_JSON,
            '<|open|>call tool=" {name} " ?index=" ?{word} ?" <|sep|>',
            "<|close|>call<|sep|>",
        ),
        _nothing("<|open|> {word} <|sep|>", "<|close|> {word} <|sep|>"),
    ),
    _family(
        "FunctionGemma's syntax",
        _call(NOT_JSON, "<start_function_call> ?call: ?{name}", "<end_function_call>"),
    ),
    _family(
        "LFM's Python",
        _call(NOT_JSON, "<|tool_call_start|> ?[ ={name}", "<|tool_call_end|>"),
    ),
    _family(
        "XML",
        _call(NOT_JSON, '<function_calls> <invoke name=" {name} ">', "</function_calls>"),
        _call(NOT_JSON, '<invoke name=" {name} ">', "</invoke>"),
        _call(NOT_JSON, "<tool_call> =<", "</tool_call>"),
    ),
    _family(
        "Qwen",
        _tags("think", "thinking"),
        _call(NAMED_CALLS, "<tool_call>", "</tool_call>"),
        _nothing("<|im_start|> assistant", "<|im_end|>", "<|endoftext|>"),
    ),
    _family(
        "Mistral",
        reasoning("[THINK]", "[/THINK]"),
        _call(ARGUMENTS, "[TOOL_CALLS] {name} ?[CALL_ID] ?{id} [ARGS]"),
        _call(ARGUMENTS, "[TOOL_CALLS] {name} ={"),
        _call(NAMED_CALLS, "[TOOL_CALLS]"),
        _nothing("</s> {end}"),
    ),
    _channels(
        "gpt-oss",
        _call(ARGUMENTS, f"<|channel|> {{word}} {_TO} {_MESSAGE}", "<|call|>"),
        _call(ARGUMENTS, f"<|start|>assistant {_TO} <|channel|> {{word}} {_MESSAGE}"),
        _call(ARGUMENTS, f"^{_TO} <|channel|> {{word}} {_MESSAGE}"),
        _call(NAMED_CALLS, "<|channel|> {word} to="),
        _call(NAMED_CALLS, "<|start|>assistant to="),
        reasoning(f"<|channel|> analysis {_MESSAGE}", f"<|channel|> final {_MESSAGE}"),
        _content(f"<|channel|> commentary {_MESSAGE}"),
        _nothing("<|start|>assistant", "<|end|>", "<|return|>"),
    ),
    _channels(
        "gpt-oss",  # as it reads when a server strips the special tokens
        _call(ARGUMENTS, "assistantcommentary to= ?functions. {glued_name} ?json"),
        _call(ARGUMENTS, f"assistantanalysis {_TO} ?{{word}}"),
        _call(ARGUMENTS, "^commentary to=functions. {glued_name} ?json"),
        reasoning("^analysis ={capital}"),
        reasoning("assistantanalysis", "assistantfinal"),
        _content("assistantcommentary"),
    ),
    _family(
        "DeepSeek",
        _call(
            ARGUMENTS,
            "<｜tool▁call▁begin｜> function<｜tool▁sep｜> {name} ?```json",
            "``` <｜tool▁call▁end｜>",
        ),
        _call(ARGUMENTS, "<｜tool▁call▁begin｜> {name} <｜tool▁sep｜>", "<｜tool▁call▁end｜>"),
        _call(NAMED_CALLS, "<｜tool▁call▁begin｜>"),
        _nothing("<｜tool▁calls▁begin｜>", "<｜tool▁calls▁end｜>", "<｜end▁of▁sentence｜>"),
    ),
    _family(
        "Kimi",
        reasoning("◁think▷", "◁/think▷"),
        _call(
            ARGUMENTS,
            "<|tool_call_begin|> ={id} ?functions. {name} ?: ?{word} <|tool_call_argument_begin|>",
            "<|tool_call_end|>",
        ),
        _call(NAMED_CALLS, "<|tool_call_begin|>"),
        _nothing("<|tool_calls_section_begin|>", "<|tool_calls_section_end|>"),
    ),
    _family(
        "Llama's Python",
        _call(NOT_JSON, "<|python_tag|> ?[ ={name}", "<|eom_id|>", "<|eot_id|>"),
        _call(NOT_JSON, "<|python_start|> ?[ ={name}", "<|python_end|>"),
    ),
    _family(
        "Llama",
        _call(NAMED_CALLS, "<|python_tag|>"),
        _call(NAMED_CALLS, "<|python_start|>", "<|python_end|>"),
        _call(ARGUMENTS, "<function= {name} >", "</function>"),
        _nothing("<|eom_id|>", "<|eot_id|>", "<|eom|>", "<|eot|>"),
    ),
    _family(
        "Gemma",
        reasoning("<|channel>thought", "<channel|>"),
        _tags("thought"),
        _call(ARGUMENTS, "<|tool_call> call: {name} ={", "<tool_call|>"),
        _call(NAMED_CALLS, "<|tool_call>"),
        _nothing("<turn|>", "<end_of_turn>", "<|tool_response>"),
    ),
    _family(
        "Cohere",
        reasoning("<|START_THINKING|>", "<|END_THINKING|>"),
        _call(NAMED_CALLS, "<|START_ACTION|>", "<|END_ACTION|>"),
        _content("<|START_RESPONSE|>", "<|START_TEXT|>"),
        _nothing("<|END_RESPONSE|>", "<|END_TEXT|>", "<|END_OF_TURN_TOKEN|>"),
    ),
    _family("Granite", _call(NAMED_CALLS, "<|tool_call|>", "<|/tool_call|>")),
    _family("Nemotron", _call(NAMED_CALLS, "<TOOLCALL>", "</TOOLCALL>")),
    _family("Phi", _call(NAMED_CALLS, "^functools =[")),
    _family(
        "Jamba",
        _call(NAMED_CALLS, "<tool_calls> =[", "</tool_calls>"),
        _call(NAMED_CALLS, "<tool_calls> ={", "</tool_calls>"),
    ),
    _family("Apertus", reasoning("<|inner_prefix|>", "<|inner_suffix|>")),
    _family(
        "Apriel",  # its prompt opens the reasoning
        [Marker(CLOSES_REASONING, "[BEGIN FINAL RESPONSE]")],
        _nothing("[END FINAL RESPONSE]"),
    ),
    _family(
        "OpenThinker",
        reasoning("<|begin_of_thought|>", "<|end_of_thought|>"),
        _content("<|begin_of_solution|>"),
        _nothing("<|end_of_solution|>"),
    ),
    _family("a prompt", _tags("reasoning"), _tags("scratchpad")),
]

MARKERS: Final = [marker for family in _FAMILIES for marker in family]
