"""What a user writes around a stream passes strict mypy."""

import pytest
from support.manual import ROOT

PROGRAM = """
from collections.abc import AsyncIterator

from typing_extensions import assert_type

import partialjson as pj

s = pj.stream([""])
try:
    for call in s.tool_calls({"f": {"type": "object"}, "g": None}, in_text=True, errors="yield"):
        assert_type(call.error, ValueError | None)
        print(call.delta + call.raw, call.namespace, call.index + 1)
except pj.ParseError as error:
    assert_type(error.call, pj.ToolCall | None)
assert_type(s.finish_reason, str | None)
assert_type(s.is_complete("a"), bool)


async def read(chunks: AsyncIterator[str]) -> None:
    s = pj.astream(chunks)
    async for name, _ in s.merge(say=s.content(), think=s.reasoning(), so_far=s):
        assert_type(name, str)
"""


def test_a_users_program_passes_strict_mypy(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    (tmp_path / "program.py").write_text(PROGRAM)
    files = ["program.py", str(ROOT / "docs/examples/coding_agent.py")]
    report, _, status = mypy.run(["--strict", "--follow-imports=silent", *files])
    assert status == 0, report
