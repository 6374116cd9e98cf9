import pytest
from support.wire import Reply, events

import partialjson as pj
from partialjson.providers.intake import Intake
from partialjson.views.whole_text import WholeText


def read(items):
    intake = Intake(WholeText())
    for item in items:
        intake.push(item)
    intake.finish()
    return intake.view


def test_it_keeps_the_text_and_the_finish_reason_and_parses_nothing():
    view = read(events("responses", Reply("[1, 2]", commentary="Wait.", finish="length")))
    assert (view.result(), view.finish_reason, view.is_whole()) == ("[1, 2]", "length", False)


def test_the_text_of_two_messages_is_not_joined():
    with pytest.raises(pj.AmbiguousError, match="several messages"):
        read(events("anthropic", Reply("[1")) + events("anthropic", Reply("2]")))
