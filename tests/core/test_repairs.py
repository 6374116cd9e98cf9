import pytest

import partialjson as pj


@pytest.mark.parametrize("listens", [False, True])
def test_dropped_items_take_their_repairs_along_but_on_repair_hears_all(listens):
    heard = []
    chunks = ["[", *["'a', 'b', "] * 1000, "1]"]
    reply = pj.stream(chunks, on_repair=heard.append if listens else None)
    assert sum(1 for _ in reply.items("[*]", drop=True)) == 2001
    assert 1000 <= len(reply.repairs) < 1010
    assert [repair.path for repair in heard] == [(n,) for n in range(2000 * listens)]
