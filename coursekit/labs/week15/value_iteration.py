"""Value iteration in the kitchen: sweep by sweep, and where it ends up as the world changes."""

from dataclasses import replace
from functools import cache

import numpy as np

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week15.checks import actions, checked
from coursekit.live import Lab, Reading, Slider, Switch
from coursekit.live.code import Code
from coursekit.models import planning
from coursekit.models.kitchen import ACTIONS, GAMMA, Kitchen
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, log_axis, number, sticks
from coursekit.plots.style import BLUE, FAINT, GREEN, ORANGE, styled
from coursekit.plots.week15 import Floor
from coursekit.words import counted

_SWEEPS, _SLIP = 20, 0.2
_GAMMAS = (*np.arange(2, 20) / 20, 0.99)
_VISIBLE = 0.005  # the squares show two decimals
_SMALLEST = 0.001


def _sweep_reading(sweep: int, changed: int, largest: float, V: Array, start: int) -> Reading:
    worth = f"The mouse's square is worth {number(V[start], 2)}."
    if sweep == 0:
        measured, verdict = "Before the first sweep, every value is 0.", ""
    else:
        squares = counted(changed, "square")
        measured = f"Sweep {sweep} changed the value of {squares} by {_VISIBLE} or more. {worth}"
        verdict = " No entry of Q moved at all: this is the solution." if largest == 0 else ""
    return Reading(measured + verdict, measured=measured, V=V, changed=changed, largest=largest)


@styled
def sweeps(kitchen: Kitchen, bellman_update: Function | None = None) -> Lab:
    """Watch the values spread from the food, one Bellman update at a time."""
    checked(kitchen)

    @cache
    def history(slippery: bool, code: Code) -> Array:
        world = replace(kitchen, slip=_SLIP * slippery)
        tables = [np.zeros(world.R.shape)]
        for _ in range(_SWEEPS):
            tables.append(code.bellman_update(tables[-1], world.R, world.P, GAMMA))
        return np.array(tables)

    lab = Lab(
        "The value of each square after some sweeps, and how much each sweep changed.",
        panels=(5, 3),
        height=3.7,
        code=lab_code(bellman_update=bellman_update),
    )
    floor, changes = Floor(lab.axes[0], kitchen), lab.axes[1]
    changes.set(xlim=(0, _SWEEPS + 1), ylim=(_SMALLEST, 20), xticks=range(0, _SWEEPS + 1, 5))
    changes.set(xlabel="sweep", ylabel="largest change in Q")
    log_axis(changes.yaxis)
    for color, label in ((ORANGE, "the mouse's square"), (GREEN, "changed in this sweep")):
        dots(changes, [], [], color, "s", fillstyle="none", markeredgewidth=2, label=label)
    key(lab.figure)

    @lab.draws(
        sweep=Slider("sweep", range(_SWEEPS + 1), start=1, plays=True),
        slippery=Switch(f"slip = {_SLIP}"),
    )
    def draw(sweep: int, slippery: bool, code: Code) -> Reading:
        largest = np.abs(np.diff(history(slippery, code), axis=0)).max(axis=(1, 2))
        tables = history(slippery, code)[: sweep + 1]
        V, before = tables[-1].max(axis=1), tables[max(sweep - 1, 0)].max(axis=1)
        changed = np.flatnonzero(np.abs(V - before) >= _VISIBLE)
        floor.values(tables[-1])
        floor.frame([kitchen.start], ORANGE, size=1.03)
        floor.frame(changed, GREEN, size=0.92)
        tops = np.clip(largest, _SMALLEST, 20)
        for count, color in ((_SWEEPS, FAINT), (sweep, BLUE)):
            x = np.arange(1, count + 1)
            sticks(changes, x, _SMALLEST, tops[:count], color=color, linewidth=5)
        changes.axvline(sweep, color=FAINT, linewidth=1, zorder=1)
        latest = largest[sweep - 1] if sweep else 0
        return _sweep_reading(sweep, len(changed), latest, V, kitchen.start)

    return lab


def _settled(world: Kitchen, gamma: float, code: Code) -> Array:
    """A failing attempt may never settle, so it gets as many sweeps as right code needs."""
    Q = np.zeros(world.R.shape)
    needed = len(planning.value_iteration(world.R, world.P, gamma, tolerance=1e-4))
    for _ in range(max(needed, len(Q))):  # even a tiny value has to cross the whole floor
        Q = code.bellman_update(Q, world.R, world.P, gamma)
    return Q


def _plan_in_words(world: Kitchen, route: list[int], destination: str) -> str:
    if destination != "nowhere":
        return f"Its plan is to reach the {destination} in {counted(len(route) - 1, 'move')}."
    if world.slip and route[-1] == route[-2]:
        return "Its plan is to push against a wall, and wait for a slip to carry it sideways."
    return "Unless it slips, it will go around in circles."


@styled
def small_world(
    kitchen: Kitchen, bellman_update: Function | None = None, greedy_policy: Function | None = None
) -> Lab:
    """The best policy, for any γ, any crumb and any floor."""
    lab = Lab(
        "The value and the best action of each square, and the four values of Q at the start.",
        panels=(5, 3),
        height=3.7,
        code=lab_code(bellman_update=bellman_update, greedy_policy=greedy_policy),
    )
    floor, bars = Floor(lab.axes[0], checked(kitchen), priced=False), lab.axes[1]
    bars.set(
        xlim=(-0.6, 3.6), ylim=(-1, 10.5), xlabel="first move", ylabel="Q at the mouse's square"
    )
    bars.set_xticks(range(len(ACTIONS)), ACTIONS)
    bars.axhline(0, color=FAINT, linewidth=1)

    @lab.draws(
        gamma=Slider("γ", _GAMMAS, start=GAMMA),
        crumb=Slider.linear("the crumb's reward", 0, 10, step=0.5, start=1),
        slip=Slider.linear("slip", 0, 0.5, step=0.05),
    )
    def draw(gamma: float, crumb: float, slip: float, code: Code) -> Reading:
        world = replace(kitchen, crumb=crumb, slip=slip)
        Q = _settled(world, gamma, code)
        policy = actions("greedy_policy", code.greedy_policy(Q))
        route, destination = world.route(policy), world.destination(policy)
        first = policy[world.start]
        floor.prices(world)
        floor.values(Q)
        floor.frame([world.start], ORANGE)
        floor.highlight(route)
        sticks(bars, np.arange(len(ACTIONS)), 0, Q[world.start], color=FAINT, linewidth=26)
        sticks(bars, np.array([first]), 0, Q[world.start, first], color=BLUE, linewidth=26)
        worth = Q[world.start].max()
        measured = f"The start is worth {number(worth, 2)}, and the first move is {ACTIONS[first]}."
        caption = f"{measured} {_plan_in_words(world, route, destination)}"
        return Reading(caption, measured=measured, Q=Q, route=route, destination=destination)

    return lab
