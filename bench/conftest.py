import publish
import pytest
from report import HEADLINES, SURVEY, TARGETS, markdown

import partialjson

ROWS = {HEADLINES: [], TARGETS: [], SURVEY: []}


@pytest.fixture
def headlines():
    return ROWS[HEADLINES]


@pytest.fixture
def targets():
    return ROWS[TARGETS]


@pytest.fixture
def survey():
    return ROWS[SURVEY]


def pytest_collection_modifyitems(items):
    """The ratios with peers head the table."""
    items.sort(key=lambda item: item.path.name != "test_targets.py")


def pytest_addoption(parser):
    parser.addoption("--publish", action="store_true", help="write the tables to their files")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, exitstatus, config):
    result = yield
    terminalreporter.section(f"partialjson from {partialjson.__path__[0]}")
    if config.option.publish:
        terminalreporter.line(f"Wrote {publish.all_rows(ROWS)}")
        if exitstatus == pytest.ExitCode.OK:
            terminalreporter.line(f"Wrote {publish.headlines(ROWS[HEADLINES])}")
    for head in [HEADLINES] if config.option.publish else [TARGETS, SURVEY]:
        if ROWS[head]:
            terminalreporter.line("\n" + "\n".join(markdown(head, ROWS[head])))
    return result
