"""What must hold for any input at all. The property tests and the fuzzer share these."""

import copy
import json
from itertools import groupby

import jsonpatch

import partialjson as pj
from partialjson.core.repair.latex import may_hold_latex
from partialjson.core.wide import WIDE
from support.reading import feed_all, join_deltas, outcome, spelled

STRICT = {"extract": False, "repair": False}


def check_all(chunks, **options):
    """Only `ParseError` escapes from any of these. Returns a summary, to compare builds by."""
    summary = check_chunking(chunks, **options)
    check_against_json(chunks[0][:0].join(chunks))
    check_growth(chunks, **options)
    check_views(chunks, **options)
    return summary


def check_chunking(chunks, **options):
    def read(pieces):
        events = []
        parser = pj.Parser(events.append, **options)
        result = outcome(lambda: feed_all(parser, pieces))
        return result, parser.repairs, repr(join_deltas(events))

    text = chunks[0][:0].join(chunks)
    whole = read([text])
    assert read(chunks) == whole
    assert outcome(lambda: pj.loads(text, **options)) == whole[0]
    return ascii(whole)


def check_against_json(text):
    """What `json.loads` accepts we read the same, and strictly we accept nothing more."""
    strict = outcome(lambda: feed_all(pj.Parser(**STRICT), [text]))
    constants = []
    try:
        source = (text.decode() if isinstance(text, bytes) else text).removeprefix("\ufeff")
        json.loads(source, parse_constant=constants.append)
        value = json.loads(source, object_pairs_hook=lambda pairs: {_utf_8(k): v for k, v in pairs})
    except (ValueError, RecursionError):
        assert not isinstance(strict, str)
        return
    parser = pj.Parser()
    ours = outcome(lambda: feed_all(parser, [text]))
    if ours[0] is pj.LimitError:
        return
    exact = json.dumps(json.loads(_utf_8(json.dumps(value, ensure_ascii=False))))
    assert isinstance(strict, str) != bool(constants)
    assert constants or strict == exact
    kinds = {repair.kind for repair in parser.repairs}
    if "latex" in kinds:
        assert may_hold_latex(text)
        assert isinstance(ours, str)
    else:
        assert ours == exact
        assert kinds <= {"lone_surrogate", "constant"}


def _utf_8(text):
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def check_growth(chunks, **options):
    events, kept, started = [], [], set()
    parser = pj.Parser(events.append, **options)
    before = None
    for chunk in [*chunks, None]:
        try:
            changed = parser.feed(chunk) if chunk is not None else [parser.close()]
        except pj.ParseError:
            break
        now = parser.value
        assert _revises(events, started) or grows(before, now), (before, now)
        assert changed or spelled(before) == spelled(now)
        kept.append((now, spelled(now)))
        before = now
        events.clear()
    assert all(spelled(snapshot) == then for snapshot, then in kept)


def _revises(events, started):
    """Whether the events hold a reset or a repeated key. `started` has the paths seen so far."""
    revises = False
    for event in events:
        if isinstance(event, pj.Reset):
            revises = True
            started.clear()
        elif isinstance(event, pj.Start) or (
            isinstance(event, pj.Done) and _is_scalar(event.value)
        ):
            revises = revises or event.path in started
            started.add(event.path)
    return revises


def _is_scalar(value):
    return not isinstance(value, dict | list | str)


def grows(old, new, is_root=True):
    if old is None and is_root:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        same_keys = list(new)[: len(old)] == list(old)
        return same_keys and all(grows(old[key], new[key], False) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(new) >= len(old) and all(map(grows, old, new, [False] * len(old)))
    if isinstance(old, str) and isinstance(new, str):
        return new.startswith(old)
    return spelled(old) == spelled(new)


def drain(outputs):
    """All that a view gives, and the class of the error that it ends with."""
    given = []
    try:
        given.extend(outputs)
    except pj.ParseError as error:
        return given, type(error)
    return given, None


def check_views(chunks, **options):
    def stream():
        return pj.stream(chunks, **options)

    snapshots, error = drain(stream())
    if snapshots[1:] and spelled(snapshots[-2]) == spelled(snapshots[-1]):
        assert len(snapshots.pop(-2)) > WIDE  # it was read-only, and the last one is plain
    spellings = [spelled(snapshot) for snapshot in snapshots]
    assert all(map(str.__ne__, spellings, spellings[1:]))
    for append in (False, True):
        patches, patch_error = drain(stream().patches(append))
        assert patch_error is error
        # A document that is withdrawn and starts again alike may be sent again.
        states = [state for state, _ in groupby(map(_sorted, _patched(patches)))]
        assert states == list(map(_sorted, snapshots))
    text = chunks[0][:0].join(chunks)
    assert spelled(drain(stream().documents())) == spelled(
        drain(pj.stream(text, **options).documents())
    )
    if error is not None:
        assert drain(stream().items("..*"))[1] is error
        return
    final = stream().collect()
    assert _sorted(snapshots[-1]) == _sorted(final)
    events = list(stream().events())
    assert spelled(_rebuilt(events)) == spelled(final)
    revised = _revises(events, set())
    whole = stream()
    whole.collect()
    kinds = [repair.kind for repair in whole.repairs]
    if "truncated" not in kinds:
        for drop in (False, True):
            items, error = drain(stream().items("..*", drop=drop))
            if error is None:
                assert sorted(map(_sorted, items)) == sorted(
                    _sorted(v) for _, v in _walk(final)[1:]
                )
            elif not (drop and "discarded_document" in kinds):  # it cannot compare that one
                assert error is pj.AmbiguousError
                assert revised or drop
    for path, value in [pair for pair in _walk(final) if isinstance(pair[1], str)][:3]:
        deltas, error = drain(stream().text(path))
        assert "".join(deltas) == value if error is None else revised and error is pj.AmbiguousError
        assert all(delta.encode() for delta in deltas)


def _sorted(value):
    return json.dumps(value, sort_keys=True)


def _walk(root):
    found = [((), root)]
    for path, value in found:
        if isinstance(value, dict | list):
            pairs = value.items() if isinstance(value, dict) else enumerate(value)
            found.extend(((*path, key), child) for key, child in pairs)
    return found


def _patched(patches):
    value = None
    for patch in patches:
        for operation in patch:
            if operation["op"] == "append":
                old = jsonpatch.JsonPointer(operation["path"]).resolve(value)
                operation = {**operation, "op": "replace", "value": old + operation["value"]}
            # The package takes a key named "-" for the end of an array.
            if operation["op"] == "replace" and operation["path"].endswith("/-"):
                operation = {**operation, "op": "add"}
            value = jsonpatch.apply_patch(value, [copy.deepcopy(operation)])
        yield value


def _rebuilt(events):
    holder = []
    for event in events:
        if isinstance(event, pj.Reset):
            holder = []
            continue
        *parents, key = (0, *event.path)
        parent = holder
        for step in parents:
            parent = parent[step]
        match event:
            case pj.Start(_, kind):
                value = {"object": {}, "array": [], "string": ""}[kind]
            case pj.Delta(_, text):
                value = parent[key] + text
            case pj.Done(_, value) if not _is_scalar(value):
                assert spelled(value) == spelled(parent[key])
                continue
            case pj.Done(_, value):
                pass
        if isinstance(parent, list) and key == len(parent):
            parent.append(value)
        else:
            parent[key] = value
    return holder[0]
