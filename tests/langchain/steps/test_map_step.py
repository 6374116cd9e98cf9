import asyncio
import itertools
import threading

import pytest
from langchain_core.runnables import RunnableLambda
from support.chains import NAMES, TEXT, invoked, replay, streamed, until_error

from partialjson.langchain import JsonOutputParser, extract_country_names, map_step


def new_names(snapshots):
    seen = 0
    for snapshot in snapshots:
        for country in snapshot.get("countries", [])[seen:]:
            if "population" in country:
                seen += 1
                yield country["name"]


def records(names):
    for name in names:
        yield {"name": name}


def workers():
    return [thread for thread in threading.enumerate() if thread.name.startswith("map_step")]


def test_one_generator_serves_every_way_of_running():
    chain = replay(TEXT) | JsonOutputParser() | map_step(new_names)
    assert streamed(chain) == invoked(chain) == NAMES


def test_after_a_step_it_gets_the_items_one_by_one():
    chain = replay(TEXT) | extract_country_names | map_step(records)
    assert streamed(chain) == invoked(chain) == [{"name": name} for name in NAMES]


@pytest.mark.parametrize("wrap", [map_step, lambda function: function], ids=["step", "plain"])
def test_a_generator_yields_while_the_model_writes(wrap):
    model = replay(list(TEXT))
    names = (model | JsonOutputParser() | wrap(new_names)).stream("hi")
    assert next(names) == "France"
    assert model.chunks_pulled < TEXT.index("Spain")
    assert list(names) == NAMES[1:]


def test_a_plain_generator_runs_in_one_thread_off_the_loop():
    def where(items):
        for _ in items:
            yield threading.get_ident()

    async def read():
        return {ident async for ident in (replay(TEXT) | map_step(where)).astream("hi")}

    idents = asyncio.run(read())
    assert len(idents) == 1 and threading.get_ident() not in idents


def test_an_async_generator_runs_inline():
    async def where(names):
        async for name in names:
            yield name, threading.get_ident()

    chain = replay(TEXT) | extract_country_names | map_step(where)
    assert asyncio.run(chain.ainvoke("hi")) == [(name, threading.get_ident()) for name in NAMES]
    with pytest.raises(TypeError, match="astream"):
        chain.invoke("hi")


def test_a_generator_that_returns_early_stops_the_model():
    def first(names):
        yield next(names)

    model = replay(list(TEXT))
    assert streamed(model | extract_country_names | map_step(first)) == ["France"]
    assert model.chunks_pulled < 2 * TEXT.index("Spain")


def test_its_error_comes_after_its_outputs():
    def fail(names):
        yield next(names)
        raise KeyError("mine")

    outputs, error = until_error(replay(TEXT) | extract_country_names | map_step(fail))
    assert outputs == ["France"] and isinstance(error, KeyError)


def test_it_can_catch_an_error_of_its_input():
    def careful(names):
        try:
            yield from names
        except ValueError:
            yield "cut off"

    chain = replay(TEXT[:50]) | extract_country_names | map_step(careful)
    assert streamed(chain) == ["France", "cut off"]


def test_cancelling_closes_the_generator_and_ends_its_thread():
    seen = []

    def watch(items):
        try:
            for item in items:
                seen.append("item")
                yield item
            seen.append("ended")
        finally:
            seen.append("closed")

    async def run():
        async def read():
            async for _ in (replay(TEXT, delay=0.01) | map_step(watch)).astream("hi"):
                pass

        task = asyncio.create_task(read())
        while not seen:
            await asyncio.sleep(0.001)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(run())
    assert seen[-1] == "closed" and "ended" not in seen
    for thread in workers():
        thread.join(5)
    assert not workers()


def test_what_it_calls_belongs_to_its_run():
    shout = RunnableLambda(str.upper, name="shout")

    def loud(names):
        for name in names:
            yield shout.invoke(name)

    async def read():
        chain = replay(TEXT) | extract_country_names | map_step(loud)
        return [event async for event in chain.astream_events("hi")]

    ends = [event for event in asyncio.run(read()) if event["event"] == "on_chain_end"]
    (step,) = (event for event in ends if event["name"] == "loud")
    parents = [event["parent_ids"][-1] for event in ends if event["name"] == "shout"]
    assert parents == [step["run_id"]] * 3


def test_a_function_that_does_not_yield_is_refused():
    _, error = until_error(replay(TEXT) | map_step(lambda items: "text"))
    assert isinstance(error, TypeError) and "must yield" in str(error)


def test_a_slow_generator_does_not_hold_the_loop():
    may_go_on = threading.Event()

    def slow(items):
        for item in items:
            assert may_go_on.wait(30)
            yield item

    async def run():
        reading = asyncio.create_task(map_step(slow).ainvoke("a"))
        await asyncio.sleep(0.02)
        may_go_on.set()
        return await reading

    assert asyncio.run(run()) == ["a"]


@pytest.mark.filterwarnings("error")
def test_a_generator_may_outlive_the_loop():
    is_busy, may_go_on, seen = threading.Event(), threading.Event(), []

    def slow(items):
        try:
            is_busy.set()
            may_go_on.wait(30)
            yield from items
        finally:
            seen.append("closed")

    async def run():
        reading = asyncio.create_task(map_step(slow).ainvoke("a"))
        while not is_busy.is_set():
            await asyncio.sleep(0.001)
        while not reading.done():
            reading.cancel()
            await asyncio.sleep(0.001)

    asyncio.run(run())
    may_go_on.set()
    for thread in workers():
        thread.join(5)
    assert seen == ["closed"] and not workers()


def test_an_endless_generator_waits_for_its_reader():
    made = []

    def endless(_):
        for number in itertools.count():
            made.append(number)
            yield number

    async def run():
        outputs = map_step(endless).astream("a")
        await anext(outputs)
        await asyncio.sleep(0.02)
        await outputs.aclose()

    asyncio.run(run())
    assert len(made) <= 2
