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

    def visit(model, state, name="whole"):
        models[name] = model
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
            expect(page.get_by_role("status")).to_contain_text("The reply could not be read")
            expect(page.locator("#cause")).to_be_hidden()
            page.get_by_text("What the parser said").click()
            expect(page.get_by_text("line 9 column")).to_be_visible()

            page.get_by_text("Empty reply").click()
            expect(state).to_have_text("No countries.")
            expect(page.locator("details")).to_be_hidden()
        finally:
            server.kill()
    page.get_by_text("Whole reply").click()
    expect(page.locator("#sentence")).to_have_text("The connection to the server was lost.")


@pytest.mark.parametrize("name", ["whole", "my model & <b>"])
def test_only_the_replies_that_exist_have_a_button(page, visit, name):
    replies = [json.dumps({"countries": [{"name": country}]}) for country in ("Peru", "Chad")]
    visit(ReplayChatModel(replies=replies), "Finished.", name)
    expect(page.get_by_role("button")).to_have_text([f"{name} reply"])
    page.get_by_role("button").click()
    expect(page.locator("h2")).to_have_text("Chad")
    expect(page.locator("#state")).to_have_text("Finished.")


@pytest.mark.parametrize("reply", ['{"cities": [1]}', '{"countries": []}', '{"countries": 3}'])
def test_a_reply_with_no_countries_says_so(page, visit, reply):
    visit(by_character(reply), "No countries.")
    expect(page.locator("article")).to_have_count(0)


def test_a_refusal_is_told_from_a_malformed_reply(page, visit):
    visit(ReplayChatModel(replies=["I cannot."], finish_reason="refusal"), "Error.")
    expect(page.locator("#sentence")).to_have_text("The model declined to answer.")


def test_on_a_phone_the_state_stays_in_view(page, visit):
    page.set_viewport_size({"width": 320, "height": 568})
    reply = json.dumps({"countries": [{"name": "Peru" * 30, "capital": "Lima"}] * 9})
    visit(ReplayChatModel(replies=[[reply[:-2], ": : ]}"]]), "Error.")
    page.locator("article").last.scroll_into_view_if_needed()
    expect(page.locator("h1")).not_to_be_in_viewport()
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_focus_ring_stands_clear_of_the_selected_button(page, visit):
    visit(by_character('{"countries": ["Peru"]}'), "Finished.")
    page.keyboard.press("Tab")
    button = page.get_by_role("button", pressed=True)
    expect(button).to_be_focused()
    expect(button).to_have_css("outline", "rgb(29, 95, 184) solid 3px")
    expect(button).to_have_css("outline-offset", "2px")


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
    expect(page.locator("#sentence")).to_contain_text("The server's log has the cause")
    assert page.locator("h2").all_text_contents() == ["Peru"]
