"""Counts right, refused and wrong answers, beside json_repair. Run it with `make accuracy`."""

import argparse
import json
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

import damage
import json_repair
import publish
from report import markdown

import partialjson as pj

CASES = Path(__file__).parents[1] / "tests/cases"
VERDICTS = ("right", "refused", "wrong")
HEAD = ("Input", "Parser", "Right", "Refused", "Wrong")


def by_json_repair(text, **options):
    value = json_repair.loads(text, **options)
    if value == "":  # its way to say that it found nothing
        raise ValueError(text)
    return value


PARSERS = {
    "partialjson": pj.loads,
    "json_repair": by_json_repair,
    "json_repair, `strict=True`": partial(by_json_repair, strict=True),
}


def has_one_reading(case):
    return "value" in case and not case.get("truncated")


def verdict(parse, case):
    try:
        value = parse(case["text"])
    except ValueError:
        return "refused"
    # As text, so that 1, 1.0 and True differ.
    is_right = has_one_reading(case) and json.dumps(value) == json.dumps(case["value"])
    return "right" if is_right else "wrong"


def labelled_cases():
    lines = [line for file in CASES.glob("*.jsonl") for line in file.read_bytes().splitlines()]
    cases = [case for case in map(json.loads, lines) if not {"schema", "options"} & set(case)]
    return [{"text": "".join(case.get("chunks", "")), **case} for case in cases]


def inputs(seed, count):
    labelled = labelled_cases()
    return {
        "documents with one random fault": list(islice(damage.damaged(seed), count)),
        "documents cut off at random": list(islice(damage.cut_off(seed), count // 5)),
        "test cases with a clear reading": [c for c in labelled if has_one_reading(c)],
        "test cases with none": [c for c in labelled if not has_one_reading(c)],
    }


def rows(groups):
    for group, cases in groups.items():
        for name, parse in PARSERS.items():
            tally = Counter(verdict(parse, case) for case in cases)
            shares = [f"{tally[each] / len(cases):.1%} ({tally[each]:,})" for each in VERDICTS]
            yield (f"{len(cases):,} {group}" if parse is pj.loads else "", name, *shares)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--seed", type=int, default=7411)
    arguments.add_argument("--count", type=int, default=10_000, help="of damaged documents")
    arguments.add_argument("--show", choices=VERDICTS, help="print our cases with this verdict")
    arguments.add_argument("--publish", action="store_true", help="write the tables to the docs")
    args = arguments.parse_args()
    groups = inputs(args.seed, args.count)
    for case in (case for cases in groups.values() for case in cases):
        if args.show and verdict(pj.loads, case) == args.show:
            print(f"{case['id']}: {case['text']!r}")
    table = list(rows(groups))
    print("\n".join(markdown(HEAD, table)))
    if args.publish:
        publish.fill(publish.PAGE, "accuracy", markdown(HEAD, table))
        # The test cases are the ones that we were written to pass.
        publish.fill(publish.README, "accuracy", markdown(HEAD, table[: 2 * len(PARSERS)]))


if __name__ == "__main__":
    main()
