import runpy

from support.manual import ROOT

SHOWN = """
[thinking]
A function is easier to test.
[saying]
I'll add hello.py and a test.
[writing hello.py]
def greet(name: str) -> str:
    return f"Hello, {name}!"

[writing test_hello.py]
from hello import gr
[result of call_0]
print('hi')

[result of call_1]
Wrote 58 characters
[result of call_2]
Error: In the arguments of 'Write': The input ends before the document does; the finish reason is \
'length': line 1 column"""


def test_the_turn(capsys):
    names = runpy.run_path(str(ROOT / "docs/examples/coding_agent.py"))
    assert capsys.readouterr().out.startswith(SHOWN)
    assert list(names["FILES"]) == ["greet.py", "hello.py"]
