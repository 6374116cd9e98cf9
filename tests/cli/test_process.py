"""What shows only in a real process: pipes, signals and terminals."""

import signal
import subprocess
import sys

import pytest
from support.terminal import read_until


@pytest.mark.parametrize(
    ("flags", "sent", "shown"),
    [
        (["--items", "[*]"], b'[{"a": 1}', b'{"a": 1}\n'),
        (["--text", "a"], b'{"a": "Hel', b"Hel"),
        (["--documents"], b'{"a": 1}\n', b'{"a": 1}\n'),
        (["--events"], b'{"a": "x', b'"text": "x"}\n'),
        (["--patches"], b'{"a": "x', b'{"a": "x"}}]\n'),
    ],
)
def test_output_comes_while_the_input_is_open_and_ctrl_c_is_quiet(start, flags, sent, shown):
    process = start(*flags)
    process.stdin.write(sent)
    read_until(process.stdout.fileno(), shown)
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("flags", [[], ["--items", "[*]"]])
def test_a_closed_pipe_is_quiet(start, flags):
    process = start(*flags)
    process.stdout.close()
    process.stdin.write(b"[1, 2, 3]")
    process.stdin.close()
    assert (process.wait(30), process.stderr.read()) == (141, b"")


def test_a_missing_file_is_named(start):
    process = start("nowhere.json")
    assert b"cannot read nowhere.json" in process.communicate()[1]
    assert process.returncode == 2


def test_output_is_utf_8_in_any_locale(start, environment):
    environment["PYTHONIOENCODING"] = "ascii"
    assert start().communicate('["日本"]'.encode()) == ('["日本"]\n'.encode(), b"")


def test_start_up_loads_nothing_slow(start, environment):
    environment["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = start().communicate(b"[1]")[1].decode().split()
    assert "partialjson.cli" in imported
    assert not {"asyncio", "langchain_core", "pydantic", "rich", "sseclient"} & set(imported)


@pytest.mark.parametrize(
    ("module", "flag", "package"),
    [
        ("rich", "--live", "rich"),
        ("sseclient", "--sse", "sseclient-py"),
        ("langchain_core", "demo", "langchain-core"),
    ],
)
def test_a_missing_package_is_named(environment, tmp_path, module, flag, package):
    code = f"import sys, partialjson.cli as c; sys.modules[{module!r}] = None; sys.exit(c.main())"
    command = [sys.executable, "-c", code, flag]
    done = subprocess.run(command, env=environment, cwd=tmp_path, input=b"", capture_output=True)
    assert done.returncode == 2
    assert f"pip install {package}\n".encode() in done.stderr


def test_text_is_exact_in_a_pipe(start):
    assert start("--text", "a").communicate(rb'{"a": "\u001b[2J\r"}')[0] == b"\x1b[2J\r"


def test_text_cannot_command_a_terminal(start, terminal):
    screen, device = terminal
    start("--text", "a", stdout=device).communicate(rb'{"a": "\u001b[2J\u009b\r."}')
    assert read_until(screen, b"\n") == rb"\u001b[2J\u009b\u000d." + b"\r\n"


def test_live_draws_the_end_of_the_value_as_it_grows(start, terminal):
    screen, device = terminal
    process = start("--live", stderr=device)
    process.stdin.write(rb'{"first": "\u001b]0;title\u0007\u009b[red]", "rows": [')
    assert rb"\u001b]0;title\u0007\u009b[red]" in read_until(screen, b"[red]")
    process.stdin.write(b"0, " * 5000 + b'"newest')
    read_until(screen, b"newest")
    out, _ = process.communicate(b'"]}')
    assert process.returncode == 0
    assert out.startswith(b'{"first"')
    assert out.endswith(b'0, "newest"]}\n')
