"""The browser example, in a real browser."""

import json
import runpy
import shutil
import socket
import subprocess
import sys
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from support.manual import ROOT
from support.terminal import read_until

from partialjson.testing.replay import ReplayChatModel

SERVER = ROOT / "docs/examples/server.py"
CHROMIUM = shutil.which("chromium")
MARKUP = "<img src=x onerror='window.ran = 1'><script>window.ran = 1</script>"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


@pytest.fixture
def visit(page):
    """Serve the example with `model` behind it, open the page, and wait for a state."""
    listener = socket.create_server(("127.0.0.1", 0))
    models = {}
    app = runpy.run_path(str(SERVER))["create_app"](models)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()

    def visit(model, state):
        models["whole"] = model
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}")
        expect(page.locator("#state")).to_have_text(state)

    yield visit
    server.should_exit = True
    thread.join()


def by_character(text):
    return ReplayChatModel(replies=[list(text)], finish_reason="stop")


def test_one_command_shows_every_state(page):
    command = [sys.executable, SERVER, "--port", "0", "--delay", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            log = read_until(server.stderr.fileno(), b" (Press").decode()
            address = log.split("running on ")[1].split()[0]
            assert address.startswith("http://127.0.0.1:")
            page.goto(address)
            state, names = page.locator("#state"), page.locator("h2")
            expect(state).to_have_text("Finished.")
            expect(names).to_have_text(["France", "Spain", "Japan"])
            expect(page.locator("dd").last).to_contain_text("edge of the Pacific.")

            page.get_by_text("Cut-off reply").click()
            expect(state).to_have_text("Cut off.")
            expect(page.locator("dd").last).to_have_text("Tokyo")  # never part of a number

            page.get_by_text("Malformed reply").click()
            expect(state).to_have_text("Error.")
            expect(page.locator("#detail")).to_contain_text("line 9 column")
        finally:
            server.kill()
    page.get_by_text("Whole reply").click()
    expect(page.locator("#detail")).to_have_text("The connection to the server was lost.")


def test_a_card_shows_while_the_model_writes(page, visit):
    chunks = ['{"countries": [{"name": "F', "ra", *[""] * 6000]
    visit(ReplayChatModel(replies=[chunks], delay=0.01), "Writing…")
    expect(page.locator("h2")).to_have_text("Fra")
    page.goto("about:blank")  # which ends the reply, or the server could not stop


def test_model_text_stays_text_and_keys_stay_keys(page, visit):
    country = {
        "name": MARKUP,
        "__proto__": {"polluted": "yes"},
        "constructor": {"prototype": {"polluted": "yes"}},
        "a/b~1": MARKUP,
        "": "no name",
    }
    reply = json.dumps({"__proto__": {"polluted": "yes"}, "countries": [country]})
    for model in by_character(reply), ReplayChatModel(replies=[[reply]]):
        visit(model, "Finished.")
        assert page.locator("h2").all_text_contents() == [MARKUP]
        assert page.locator("dt").all_text_contents() == list(country)[1:]
        assert page.locator("dd").all_text_contents() == [
            '{"polluted":"yes"}',
            '{"prototype":{"polluted":"yes"}}',
            MARKUP,
            "no name",
        ]
        assert page.evaluate("[window.ran, ({}).polluted, document.images.length]") == [
            None,
            None,
            0,
        ]


def test_a_withdrawn_draft_leaves_no_card(page, visit):
    reply = '{"countries": [{"name": "Draft"}, null]}</think>{"countries": [{"name": "Peru"}]}'
    visit(by_character(reply), "Finished.")
    assert page.locator("h2").all_text_contents() == ["Peru"]


def test_a_value_that_json_cannot_carry_is_an_error(page, visit):
    model = by_character('{"countries": [{"name": "Peru", "area": NaN}]}')
    visit(model, "Error.")
    expect(page.locator("#detail")).to_contain_text("The server's log has the cause")
    assert page.locator("h2").all_text_contents() == ["Peru"]
