"""The primer's claims, against finite differences, SciPy and plain counting."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tools.support.sources import NOTEBOOKS, read_source


def slope_of(f, x):
    return (f(x + 1e-6) - f(x - 1e-6)) / 2e-6


def sweep(lab, control, **others):
    return {value: lab.at(**{control: value}, **others) for value in lab.controls[control].values}


def code_by_section():
    sections = {}
    for cell in read_source(NOTEBOOKS / "src" / "math_primer.py").cells:
        if heading := re.match(r"## (\d+)\.", cell.source):
            cells = sections[heading[1]] = []
        elif cell.cell_type == "code":
            cells.append(cell.source)
    return sections


@pytest.mark.parametrize("section", "123456789")
def test_a_section_runs_alone_and_has_a_lab(section, lesson, monkeypatch):
    in_run_all = dict(zip(map(str.strip, lesson.cells), lesson.printed, strict=False))
    monkeypatch.setattr(lesson, "variables", {})
    monkeypatch.setattr(lesson, "printed", [])
    cells = code_by_section()[section]
    assert [lab for cell in cells for lab in lesson.run(cell)]
    assert lesson.printed == [in_run_all[cell.strip()] for cell in cells]


def test_rise_over_run_settles_on_twice_x(lesson):
    lab = lesson.lab("tangent")
    assert [lab.at(nudge=nudge)["slope"] for nudge in (1, 0.01)] == approx([3, 2.01])
    for x, frame in sweep(lab, "x", nudge=0.01).items():
        assert frame["slope"] == approx(2 * x + 0.01)
    assert lesson.measured_slopes[-1] == approx(17, abs=0.01)


def test_the_gradient_is_the_steepest_way_up_but_need_not_point_from_the_bottom(lesson):
    lab = lesson.lab("gradient")
    assert lab.at(x=2, y=0)["gradient"] == approx([4, 0])
    slopes = lab.at(x=2, y=1)["gradient"]
    assert slopes == approx([4, 6])
    angles = np.radians(np.arange(0, 360, 0.1))
    heights = (2 + 1e-6 * np.cos(angles)) ** 2 + 3 * (1 + 1e-6 * np.sin(angles)) ** 2
    assert angles[heights.argmax()] == approx(np.arctan2(slopes[1], slopes[0]), abs=0.002)


def test_slopes_multiply_along_a_route_and_add_across_routes(lesson):
    slopes = {x: frame["slope"] for x, frame in sweep(lesson.lab("chain"), "x").items()}
    for x, slope in slopes.items():
        assert slope == approx(slope_of(lambda x: (2 * x + 1) ** 2, x), abs=1e-6)
    assert (slopes[1], slopes[-1], slopes[-0.5]) == (12, -4, 0)
    assert lesson.moves == approx([0.001, 0.002, 0.012], rel=1e-3)
    assert lesson.both_routes == approx(10, abs=0.005)


def test_only_base_e_is_its_own_slope(lesson):
    frames = sweep(lesson.lab("powers"), "base")
    for base, frame in frames.items():
        assert frame["ratio"] == approx(slope_of(lambda x, base=base: base**x, 1.5) / base**1.5)
    assert [base for base, frame in frames.items() if "own slope" in frame.caption] == [np.e]
    assert "0.693" in frames[2].caption and "1.099" in frames[3].caption


def test_the_product_underflows_and_its_log_does_not(lesson):
    assert np.prod(lesson.chances) == 0
    assert np.log(lesson.chances).sum() == approx(-921.0, abs=0.05)


def test_a_dot_product_is_a_length_times_a_shadow(lesson):
    for angle, frame in sweep(lesson.lab("dot_product"), "angle").items():
        assert frame["dot"] == approx(6 * np.cos(np.radians(angle)))
        assert frame["dot"] == approx(3 * frame["projection"])
    assert lesson.a @ lesson.b / lesson.length(lesson.a) == 2


def test_the_square_goes_flat_and_then_opens_mirrored(lesson):
    frames = sweep(lesson.lab("matrix_map"), "c", b=2)
    for c, frame in frames.items():
        assert frame["determinant"] == approx(np.linalg.det([[2, 2], [c, 1]]))
    assert [c for c, frame in frames.items() if "flat" in frame.caption] == [1]
    assert [c for c, frame in frames.items() if "mirrored" in frame.caption] == [1.5]
    assert lesson.inverse @ [10, 4] == approx([3, 4])


def test_only_the_eigenvectors_are_not_turned(lesson):
    frames = sweep(lesson.lab("eigenvectors"), "angle")
    unturned = {a: frame["stretch"] for a, frame in frames.items() if "not turned" in frame.caption}
    assert unturned == approx({45: 3, 135: 1, 225: 3, 315: 1})
    assert lesson.values == approx([1, 3])
    assert list(lesson.v) == [243 - 1, 243 + 1]


def test_a_narrower_bell_is_higher(lesson):
    frames = sweep(lesson.lab("bell"), "sigma", mu=1)
    for sigma, frame in frames.items():
        assert frame["peak"] == approx(stats.norm(1, sigma).pdf(1))
        assert frame["inside"] / 200 == approx(0.68, abs=0.05)
    assert "1.60" in frames[0.25].caption


def test_the_cloud_has_the_covariance_on_the_slider(lesson):
    frames = sweep(lesson.lab("cloud"), "covariance")
    for c, frame in frames.items():
        assert np.cov(frame["x"], frame["y"], bias=True).ravel() == approx([1, c, c, 1])
    assert frames[-1]["y"] == approx(-frames[-1]["x"])


def test_the_parcels(lesson):
    assert lesson.Sigma.ravel() == approx([4, 1.6, 1.6, 0.8])
    assert stats.pearsonr(lesson.weights, lesson.prices).statistic == approx(0.89, abs=0.005)
    bell = stats.norm(lesson.weights.mean(), lesson.weights.std())
    assert bell.pdf([5, 7]) == approx([0.199, 0.121], abs=0.0005)


def test_counting_agrees_with_bayes_rule(lesson):
    frames = sweep(lesson.lab("screening"), "ill")
    for count, frame in frames.items():
        p = count / 1000
        assert frame["share"] == approx(0.9 * p / (0.9 * p + 0.1 * (1 - p)))
    assert "9 ill and 99 healthy" in frames[10].caption
    assert lesson.ill[lesson.positive].mean() == approx(0.083, abs=0.003)


def test_the_likeliest_coin_is_the_share_of_heads(lesson):
    chances = {p: frame["likelihood"] for p, frame in sweep(lesson.lab("likelihood"), "p").items()}
    assert max(chances, key=chances.get) == 0.75
    assert [chances[p] for p in (0.5, 0.75, 1)] == approx([0.0625, 0.1055, 0], abs=5e-5)


def test_the_sums_and_the_product(lesson):
    frames = sweep(lesson.lab("unrolled"), "formula", last=5).values()
    assert [frame["result"] for frame in frames] == [8, 30, 0]
    for frame in frames:
        spelled = frame.caption.split(" is ")[1].split(" = ")[0]
        assert eval(spelled.replace("−", "-").replace("×", "*")) == frame["result"]
