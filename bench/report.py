"""The rows of the tables that a run ends with."""

from dataclasses import dataclass, field

TARGETS = ("Work", "Against", "Ours", "Theirs", "Ratio", "Target", "Result")
SURVEY = ("Way in", "Input", "ns/char", "ns/chunk", "Fastest peer", "Peer ns/char", "Ratio")


@dataclass(frozen=True)
class Match:
    """Our time and another's, for the same input."""

    way: str
    input: str
    against: str
    ours: float
    theirs: float
    is_peer: bool = True  # and not a baseline, such as ourselves without an option

    @property
    def ratio(self):
        return self.theirs / self.ours

    def row(self):
        times = spell_time(self.ours), spell_time(self.theirs)
        return (
            f"{self.way}, {self.input}",
            self.against,
            *times,
            f"{spell_ratio(self.ratio)} as fast",
        )


@dataclass
class Results:
    """All that a run has measured."""

    targets: list = field(default_factory=list)
    survey: list = field(default_factory=list)
    matches: dict = field(default_factory=dict)  # the list for each of `test_targets.ROWS`
    curve: dict = field(default_factory=dict)  # for each way, the cost of a token by size


@dataclass(frozen=True)
class Faster:
    """Their cost over ours. With no `times`, the ratio is only reported."""

    times: float | None = None
    aim: float | None = None

    def judge(self, ours, theirs):
        ratio = theirs / ours
        shown = f"{spell_ratio(ratio)} as fast"
        if self.times is None:
            return shown, "", "reported"
        if self.aim is None:
            return shown, f"at least {self.times}x", verdict(ratio >= self.times)
        result = f"{verdict(ratio >= self.times)}, aim {verdict(ratio >= self.aim)}"
        return shown, f"at least {self.times}x, aim {self.aim}x", result


@dataclass(frozen=True)
class Within:
    """Our cost over theirs."""

    times: float
    aim: float | None = None

    def judge(self, ours, theirs):
        ratio = ours / theirs
        shown, target = f"{spell_ratio(ratio)} the cost", f"within {self.times}x"
        result = verdict(ratio <= self.times)
        if self.aim is None:
            return shown, target, result
        return shown, f"{target}, aim {self.aim}x", f"{result}, aim {verdict(ratio <= self.aim)}"


def verdict(met):
    return "met" if met else "**missed**"


def spell(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def spell_ratio(ratio):
    return f"{ratio:,.{0 if ratio >= 10 else 1 if ratio >= 2 else 2}f}x"


def spell_time(seconds):
    for unit, scale in ("s", 1), ("ms", 1e3), ("µs", 1e6):
        if seconds * scale >= 1:
            return f"{spell(seconds * scale)} {unit}"
    return f"{spell(seconds * 1e9)} ns"


def spell_bytes(size):
    return f"{spell(size / 1e6)} MB" if size >= 1e6 else f"{spell(size / 1e3)} KB"


def target_row(work, against, ours, theirs, target, unit=spell_time):
    return (work, against, unit(ours), unit(theirs), *target.judge(ours, theirs))


def markdown(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return ["| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines]
