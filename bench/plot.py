"""Draws docs/cost-per-token.png from the latest saved run of `pytest bench` that has the curve."""

import json
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

PICTURE = Path(__file__).parents[1] / "docs/cost-per-token.png"


def latest_points():
    for file in sorted(Path(".benchmarks").glob("*/*.json"), key=lambda f: -f.stat().st_mtime):
        notes = [result["extra_info"] for result in json.loads(file.read_text())["benchmarks"]]
        if points := [note for note in notes if "seconds_per_token" in note]:
            return sorted(points, key=lambda point: point["size"])
    raise SystemExit("No saved run has the curve. Run `pytest bench -k curve` first.")


def draw(points):
    figure = Figure(figsize=(8, 4.8), dpi=130, layout="constrained")
    axes = figure.subplots()
    for label in points[0]["seconds_per_token"]:
        timed = [point for point in points if label in point["seconds_per_token"]]
        sizes = [point["size"] for point in timed]
        costs = [point["seconds_per_token"][label] for point in timed]
        style = {"linewidth": 2.5} if label.startswith("partialjson") else {"linestyle": "--"}
        axes.loglog(sizes, costs, marker="o", markersize=4, label=label, **style)
    axes.set(
        title="Cost per token, on a pretty-printed list of records",
        xlabel="Document size",
        ylabel="Time per token (lower is better)",
    )
    axes.xaxis.set_major_formatter(EngFormatter("B"))
    axes.yaxis.set_major_formatter(EngFormatter("s"))
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(PICTURE)


if __name__ == "__main__":
    draw(latest_points())
    print(f"Drew {PICTURE}")
