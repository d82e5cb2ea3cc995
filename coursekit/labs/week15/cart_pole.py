"""A Q-network at each stage of its training, replayed on Gymnasium's cart."""

from dataclasses import dataclass
from functools import cache

import gymnasium
import numpy as np

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import q_network
from coursekit.models.types import Array
from coursekit.plots.parts import dots, number
from coursekit.plots.style import BLUE, FAINT, GREEN, INK, RED, styled
from coursekit.plots.week15 import FALLEN, TRACK, draw_cart, draw_track
from coursekit.words import counted

_LONGEST, _SECONDS_A_MOVE = 500, 0.02
_SHOWN = 2**20  # the seed of the episode on show, which training never uses


@dataclass(frozen=True, eq=False)
class _Checkpoint:
    """A network after some episodes of training, and one episode that it then plays greedily."""

    episodes: int
    states: Array
    Q: Array

    @property
    def score(self) -> int:
        return len(self.states) - 1

    @property
    def ending(self) -> str:
        x, _, angle, _ = self.states[-1]
        if abs(np.degrees(angle)) > FALLEN:
            return "the pole fell"
        return "the cart ran off the track" if abs(x) > TRACK else ""


def _played(agent: q_network.Agent) -> _Checkpoint:
    env = gymnasium.make("CartPole-v1")
    states, is_over = [env.reset(seed=_SHOWN)[0]], False
    while not is_over:
        s, _, terminated, truncated, _ = env.step(agent.policy(states[-1][None])[0])
        states.append(s)
        is_over = terminated or truncated
    return _Checkpoint(agent.episodes, np.array(states), agent.Q(np.array(states)))


def _reading(shown: _Checkpoint, moves: int, t: int) -> Reading:
    if t < shown.score:
        left, right = (number(q, 2) for q in shown.Q[t])
        side = ("left", "right")[shown.Q[t].argmax()]
        now = f"At move {t}, Q is {left} for left and {right} for right, so it pushes {side}."
    elif shown.ending:
        now = f"At move {t} {shown.ending}."
    else:
        now = f"The pole is still up after all {t} moves."
    trained = f"{moves:,} moves of training ({counted(shown.episodes, 'episode')})"
    ending = f", because {shown.ending}" if shown.ending and t < shown.score else ""
    measured = f"After {trained} it scores {shown.score}{ending}. {now}"
    return Reading(measured, measured=measured, score=shown.score, state=shown.states[t], Q=shown.Q)


@styled
def replay(
    recipe: q_network.Recipe,
    q_targets: Function | None = None,
    soft_update: Function | None = None,
    seed: int = 0,
) -> Lab:
    """Train one Q-network, and watch each of its checkpoints play from the same start."""
    choice = lab_code(q_targets=q_targets, soft_update=soft_update)
    stops = range(0, recipe.moves + 1, recipe.checkpoint_every)

    @cache
    def trained(code: Code) -> list[_Checkpoint]:
        env = gymnasium.make("CartPole-v1")
        agents = q_network.train(env, recipe, seed, code.q_targets, code.soft_update)
        if code is choice.trusted:  # an attempt is trained for a frame, which cannot show a bar
            agents = progress_bar(agents, "Training", len(stops))
        with np.errstate(all="ignore"):
            return list(map(_played, agents))

    trained(choice.trusted)  # which may change it, and the lab must open on the code that draws
    best = stops[np.argmax([each.score for each in trained(choice.trusted)])]
    lab = Lab(
        "A cart with its pole, the pole's angle through the episode, and the checkpoints' scores.",
        panels=3,
        height=4.3,
        code=choice,
    )
    stage, angles, scores = lab.axes
    grid = lab.figure.add_gridspec(2, 2)
    for ax, cell in zip(lab.axes, (grid[0, :], grid[1, 0], grid[1, 1]), strict=True):
        ax.set_subplotspec(cell)
    draw_track(stage)
    angles.set(xlim=(-5, _LONGEST + 5), ylim=(-16, 16), yticks=(-FALLEN, 0, FALLEN))
    angles.set(xlabel="move of this episode", ylabel="angle (degrees)")
    for limit in (-FALLEN, FALLEN):
        angles.axhline(limit, color=RED, linestyle=":", linewidth=1.2)
    scores.set(xlim=(-0.03 * recipe.moves, 1.03 * recipe.moves), ylim=(-25, _LONGEST + 40))
    scores.set(xlabel="moves of training", ylabel="score")

    @lab.draws(
        moves=Slider("moves of training", stops, start=best),
        time=Slider(
            "time",
            np.arange(0, _LONGEST + 1, 5) * _SECONDS_A_MOVE,
            start=4,
            readout="{:.1f} s".format,
            plays=True,
        ),
    )
    def draw(moves: int, time: float, code: Code) -> Reading:
        shown, move = trained(code)[stops.index(moves)], round(time / _SECONDS_A_MOVE)
        t = min(move, shown.score)
        x, _, angle, _ = shown.states[t]
        draw_cart(stage, x, angle, RED if t == shown.score and shown.ending else BLUE)
        if t < shown.score:
            way = 2 * shown.Q[t].argmax() - 1
            dots(stage, x + 0.38 * way, 0.16, GREEN, ">" if way > 0 else "<", markersize=13)
        degrees = np.degrees(shown.states[:, 2])
        angles.plot(degrees, color=FAINT, linewidth=1.2)
        angles.plot(degrees[: t + 1], color=BLUE, linewidth=1.2)
        angles.axvline(move, color=INK, linewidth=0.8)
        lasted = [each.score for each in trained(code)]
        scores.plot(stops, lasted, color=INK, linewidth=1.2, marker=".")
        dots(scores, moves, shown.score, BLUE, markersize=9)
        return _reading(shown, moves, t)

    return lab
