"""Draws the cost of a token against the size of the document."""

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter


def draw(curve, file):
    figure = Figure(figsize=(8, 4.8), dpi=130, layout="constrained")
    axes = figure.subplots()
    for label, costs in curve.items():
        style = {"linewidth": 2.5} if label.startswith("partialjson") else {"linestyle": "--"}
        axes.loglog(
            list(costs), list(costs.values()), marker="o", markersize=4, label=label, **style
        )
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
    figure.savefig(file)
