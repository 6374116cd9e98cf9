import platform

import pytest
from report import SURVEY, TARGETS, markdown

import partialjson
from partialjson.cli.arguments import version

ROWS = {SURVEY: [], TARGETS: []}


@pytest.fixture
def survey():
    return ROWS[SURVEY]


@pytest.fixture
def targets():
    return ROWS[TARGETS]


def pytest_collection_modifyitems(items):
    """The ratios with peers head the table."""
    items.sort(key=lambda item: item.path.name != "test_targets.py")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    result = yield
    terminalreporter.section(f"{version()}, Python {platform.python_version()}")
    terminalreporter.line(f"from {partialjson.__path__[0]}")
    for head, rows in ROWS.items():
        if rows:
            terminalreporter.line("\n" + "\n".join(markdown(head, rows)))
    return result
