import pytest
from support.reading import load_cases, parse, spelled

import partialjson as pj


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: case["id"])
def test_case(case):
    if case.get("truncated") or case.get("error"):
        with pytest.raises(pj.TruncatedError if case.get("truncated") else pj.ParseError):
            parse(case["text"])
    if "value" in case:
        value = parse(case["text"], allow_truncated=case.get("truncated", False))
        assert spelled(value) == spelled(case["value"])
