import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import partialjson
from partialjson.cli import main


@pytest.fixture
def run(tmp_path, capfd):
    """Run the command in this process on a file, and give its status, output and errors."""

    def run(content, *flags):
        file = tmp_path / "reply.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            status = main([*flags, str(file)])
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run


@pytest.fixture
def environment():
    """For a child process: the build under test, buffered as usual, and no user's settings."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    build = str(Path(partialjson.__file__).resolve().parents[1])
    return {**kept, "PYTHONPATH": build, "PYTHONDONTWRITEBYTECODE": "1", "TERM": "xterm"}


@pytest.fixture
def start(environment, tmp_path):
    """Start the command as a process, with pipes unless told otherwise."""
    started = []

    def start(*flags, **streams):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "-m", "partialjson", *flags]
        options = {"env": environment, "cwd": tmp_path, "bufsize": 0, **pipes, **streams}
        # A suite that runs in the background ignores Ctrl-C, and a child would inherit that.
        heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        started.append(subprocess.Popen(command, preexec_fn=heed_ctrl_c, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def terminal():
    """The end of a pseudo-terminal that shows what is written, and the end to write to."""
    screen, device = os.openpty()
    yield screen, device
    os.close(screen)
    os.close(device)
