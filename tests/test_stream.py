import asyncio

import pytest

import partialjson as pj

CHUNKS = ['{"rows": [{"a', '": "x', 'y"}, {"a": "z"', "}]", "}"]
VALUE = {"rows": [{"a": "xy"}, {"a": "z"}]}
VIEWS = {
    "snapshots": lambda s: s,
    "events": lambda s: s.events(),
    "items": lambda s: s.items("rows[*]"),
    "text": lambda s: s.text("rows[0].a"),
    "patches": lambda s: s.patches(append=True),
    "documents": lambda s: s.documents(),
}
every_view = pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)


class Source:
    def __init__(self, chunks=CHUNKS, then=None):
        self.chunks, self.then = chunks, then
        self.closed = False

    def sync(self):
        try:
            yield from self.chunks
            if self.then:
                raise self.then
            yield "\n"
        finally:
            self.closed = True

    async def asynchronous(self, hang=False):
        try:
            for chunk in self.chunks:
                yield chunk
            if self.then:
                raise self.then
            await asyncio.sleep(60 if hang else 0)
        finally:
            self.closed = True


async def gather(outputs):
    return [output async for output in outputs]


@every_view
def test_astream_is_the_twin_of_stream(view):
    outputs = list(view(pj.stream(CHUNKS)))
    assert outputs
    assert asyncio.run(gather(view(pj.astream(Source().asynchronous())))) == outputs


def test_the_last_snapshot_becomes_plain_and_the_others_stay_read_only():
    *_, earlier, last = pj.stream(['[{"a": 1}, 2', ", 3", "]"])
    last[0]["a"] = 2
    assert earlier[0] == {"a": 1}
    with pytest.raises(TypeError):
        earlier[0]["a"] = 2


def test_no_two_snapshots_in_a_row_are_equal():
    assert list(pj.stream(['{"a": 1,', ' "a": 1, ', '"a": true}'])) == [{}, {"a": 1}, {"a": True}]
    assert list(pj.stream(["nu", "ll"])) == [None]


def test_collect_reads_the_rest():
    stream = pj.stream(Source().sync())
    assert next(stream) == {"rows": [{}]}
    assert not stream.exhausted
    assert stream.collect() == VALUE == stream.collect()
    assert stream.exhausted

    async def collect():
        stream = pj.astream(Source().asynchronous())
        assert await anext(stream) == {"rows": [{}]}
        return await stream.collect(), stream.exhausted

    assert asyncio.run(collect()) == (VALUE, True)


def test_a_stream_has_one_view():
    stream = pj.stream(CHUNKS)
    stream.patches()  # never read
    events = stream.events()
    next(events)
    for second in VIEWS.values():
        with pytest.raises(RuntimeError, match=r"one view.*merge"):
            next(second(stream))
    assert list(events)[-1].value == VALUE


@every_view
def test_leaving_a_loop_early_closes_the_source(view):
    source = Source()
    stream = pj.stream(chunks := source.sync())
    for _ in view(stream):
        break
    assert source.closed and chunks
    with pytest.raises(RuntimeError, match="left early"):
        stream.collect()


def test_leaving_a_with_block_closes_the_source():
    source = Source()
    with pj.stream(source.sync()) as stream:
        next(stream)
    assert source.closed

    async def leave():
        async with pj.astream(source.asynchronous()) as stream:
            await anext(stream)
        return source.closed

    source = Source()
    assert asyncio.run(leave())


def test_a_parse_error_closes_the_source_after_the_outputs_before_it():
    source = Source(["[1, 2, ?", "]"])
    items = pj.stream(chunks := source.sync(), extract=False).items("[*]")
    assert [next(items), next(items)] == [1, 2]
    with pytest.raises(pj.ParseError):
        next(items)
    assert source.closed and chunks


@every_view
def test_an_error_in_the_source_passes_through(view):
    error = ConnectionError("lost")
    with pytest.raises(ConnectionError) as raised:
        list(view(pj.stream(Source(then=error).sync())))
    assert raised.value is error
    with pytest.raises(ConnectionError) as raised:
        asyncio.run(gather(view(pj.astream(Source(then=error).asynchronous()))))
    assert raised.value is error


@every_view
def test_cancelling_leaves_nothing_running(view):
    async def cancel():
        source = Source()
        task = asyncio.create_task(gather(view(pj.astream(source.asynchronous(hang=True)))))
        await asyncio.sleep(0)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return source.closed, len(asyncio.all_tasks())

    assert asyncio.run(cancel()) == (True, 1)


def test_chunks_of_a_str_subclass_give_plain_strings():
    class Token(str):
        pass

    chunks = [Token(chunk) for chunk in ['["', "x", '"]']]
    (value,) = pj.stream(chunks).collect()
    (delta,) = pj.stream(chunks).text("[0]")
    assert (value, delta) == ("x", "x") and type(value) is type(delta) is str
