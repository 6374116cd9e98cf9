import publish
import pytest
from report import SURVEY, TARGETS, Results, markdown

import partialjson

RESULTS = Results()


@pytest.fixture
def results():
    return RESULTS


@pytest.fixture
def targets():
    return RESULTS.targets


@pytest.fixture
def survey():
    return RESULTS.survey


def pytest_collection_modifyitems(items):
    """The ratios with peers head the table."""
    items.sort(key=lambda item: item.path.name != "test_targets.py")


def pytest_addoption(parser):
    parser.addoption("--publish", action="store_true", help="write the figures to their files")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, config):
    result = yield
    terminalreporter.section(f"partialjson from {partialjson.__path__[0]}")
    if config.option.publish:
        publish.everything(RESULTS)
        return result
    for head, rows in (TARGETS, RESULTS.targets), (SURVEY, RESULTS.survey):
        if rows:
            terminalreporter.line("\n" + "\n".join(markdown(head, rows)))
    return result
