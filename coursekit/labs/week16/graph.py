"""The backward pass through a small graph, one arrow at a time."""

from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.plots.style import RED, styled
from coursekit.plots.week16 import GRAPH, PLACES, arrow_back, draw_graph

_ORDERS = {"loss, d, c": ("loss", "d", "c"), "loss, c, d": ("loss", "c", "d")}


@styled
def backward_pass() -> Lab:
    lab = Lab("A computation graph, with the slope that each Value has received so far.", height=3)
    lab.figure.set_figwidth(8)
    (ax,) = lab.axes
    draw_graph(ax)
    names = {value: name for name, value in GRAPH.items()}

    @lab.draws(step=Slider("step", range(7), 6, plays=True), order=Choice("order", _ORDERS))
    def draw(step: int, order: str) -> Reading:
        slopes = dict.fromkeys(GRAPH, 0.0) | {"loss": 1.0}
        arrows = [(name, *pair) for name in _ORDERS[order] for pair in GRAPH[name].inputs]
        said = "The slope for the loss starts at 1, and all the others at 0."
        for name, source, local in arrows[:step]:
            slopes[names[source]] += slopes[name] * local
            said = f"{name} adds {slopes[name]:g} × {local} to the slope for {names[source]}."
        for name, source, _ in arrows[:step][-1:]:
            arrow_back(ax, GRAPH[name], source, RED, width=3)
        for name, value in GRAPH.items():
            x, y = PLACES[value]
            label = f"slope {slopes[name]:g}"
            ax.text(x, y + (0.25 if y else -0.27), label, color=RED, ha="center", va="center")
        if step == len(arrows):
            late = "The slopes for a and b are wrong: c passed on 9, before the 6 from d arrived."
            said += " All the slopes are complete." if order == "loss, d, c" else f" {late}"
        return Reading(said, a=slopes["a"], b=slopes["b"], c=slopes["c"])

    return lab
