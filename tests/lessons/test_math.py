"""The primer's claims, against finite differences, SciPy and plain counting."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from coursekit.exercises import problems
from coursekit.plots import math_primer as plots
from tools.support.habits import core_words, prose
from tools.support.sources import NOTEBOOKS, read_source

SOURCE = NOTEBOOKS / "src" / "math_primer.py"
TEXT = prose(SOURCE)


def slope_of(f, x):
    return (f(x + 1e-6) - f(x - 1e-6)) / 2e-6


def sweep(lab, control, **others):
    return {value: lab.at(**{control: value}, **others) for value in lab.controls[control].values}


def answers(name):
    return [blank.answer for blank in problems.by_name()[name].blanks]


def code_by_section():
    sections = {}
    for cell in read_source(SOURCE).cells:
        if heading := re.match(r"## (\d+)\.", cell.source):
            cells = sections[heading[1]] = []
        elif cell.cell_type == "code":
            cells.append(cell.source)
    return sections


def value_of(tex):
    """The number or array that a piece of a formula stands for. None if it has a letter."""

    def as_array(matrix):
        rows = [row.split("&") for row in matrix[1].split(r"\\")]
        return f"array({[[value_of(entry) for entry in row] for row in rows]})"

    code = re.sub(r"\\mathbf\{(.*?)\}", r"\1", tex).replace(r"\;", "").strip()
    code = re.sub(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", as_array, code)
    for pattern, python in {
        r"\\frac\{(\d+)\}\{(\d+)\}": r"(\1 / \2)",
        r"\\sqrt\{(.*?)\}": r"(\1) ** 0.5",
        r"\]\) array": "]) @ array",
        r"\) array": ") * array",
        r"\\times": "*",
        r"\^": "**",
        r"\((-?\d+, -?\d+)\)": r"array([\1])",
    }.items():
        code = re.sub(pattern, python, code)
    is_arithmetic = re.fullmatch(r"(array|[-+*/@\d.,()\[\] ])+", code)
    return eval(code, {"array": np.array}) if is_arithmetic else None


def test_the_arithmetic_in_the_formulas_is_right():
    checked = 0
    for formula in re.findall(r"\$+([^$]+)\$+", TEXT):
        for equation in formula.split(r"\qquad"):
            sides = re.split(r"=|\\approx", equation)
            values = [value for side in sides if (value := value_of(side)) is not None]
            for value in values[:-1]:
                decimals = len(re.search(r"\.?(\d*)\s*$", sides[-1])[1]) * ("." in sides[-1])
                last_digit = 10.0**-decimals if decimals else 0
                assert value == approx(values[-1], abs=last_digit / 2 + 1e-9), equation
                checked += 1
    assert checked > 45


def test_the_primer_is_short():
    assert core_words(SOURCE) <= 4500


@pytest.mark.parametrize("section", "123456789")
def test_a_section_runs_alone_and_has_a_lab(section, lesson, monkeypatch):
    def without_ids(outputs):
        return [re.sub(r"'model_id': '\w+'", "", output) for output in outputs]

    in_run_all = dict(zip(map(str.strip, lesson.cells), lesson.printed, strict=False))
    monkeypatch.setattr(lesson, "variables", {})
    monkeypatch.setattr(lesson, "printed", [])
    cells = code_by_section()[section]
    assert [lab for cell in cells for lab in lesson.run(cell)]
    assert without_ids(lesson.printed) == without_ids(in_run_all[cell.strip()] for cell in cells)


@pytest.mark.parametrize(
    ("section", "idea"),
    [
        (1, "slope"),
        (2, "chain rule"),
        (3, "log scale"),
        (4, "dot product"),
        (5, "matrix"),
        (6, "eigenvector"),
        (7, "standard deviation"),
        (8, "probability"),
        (9, r"\sum"),
    ],
)
def test_the_table_and_the_section_name_one_week_that_uses_the_idea(section, idea):
    (in_table,) = re.findall(rf"(?m)^\| \[{section}\. .* week (\d+) \|$", TEXT)
    (in_section,) = re.findall(rf"## {section}\. .*\n\n\*First needed in week (\d+)", TEXT)
    assert in_table == in_section
    (week,) = SOURCE.parent.glob(f"week{int(in_table):02}_*.py")
    assert idea in prose(week).partition("\n## Going deeper")[0].lower()


def test_rise_over_run_approaches_twice_x(lesson):
    lab = lesson.lab("tangent")
    assert [lab.at(run=run, x=1)["slope"] for run in (1, 0.1, 0.01)] == approx([3, 2.1, 2.01])
    for x, frame in sweep(lab, "x", run=0.01).items():
        assert frame["slope"] == approx(2 * x + 0.01)


def test_the_rules_agree_with_small_changes():
    assert slope_of(lambda x: 4 * x**2 + 5 * x + 7, 2) == approx(21)
    assert slope_of(lambda theta: (theta * 3 - 4) ** 2 / 2, 2) == approx((2 * 3 - 4) * 3)
    assert slope_of(lambda x: 2 * x * (x + 3), 1) == approx(10)
    for name, measured in {
        "derivative_by_the_rules": [slope_of(lambda x: 2 * x**3 - 4 * x + 5, 2)],
        "two_partial_derivatives": [
            slope_of(lambda x: 2 * x**2 + 1 - 5, 3),
            slope_of(lambda y: 2 * 3**2 + y**2 - 5 * y, 1),
        ],
        "chain_of_two_steps": [slope_of(np.square, 5), slope_of(lambda x: (3 * x - 1) ** 2, 2)],
        "chain_with_two_paths": [slope_of(lambda x: (2 * x + 1) * x**2, 3)],
    }.items():
        assert answers(name) == approx(measured), name


def test_the_gradient_is_the_steepest_way_up(lesson):
    slopes = lesson.lab("gradient").at(x=2, y=1)["gradient"]
    assert slopes == approx([4, 6])
    angles = np.radians(np.arange(0, 360, 0.1))
    heights = (2 + 1e-6 * np.cos(angles)) ** 2 + 3 * (1 + 1e-6 * np.sin(angles)) ** 2
    assert angles[heights.argmax()] == approx(np.arctan2(slopes[1], slopes[0]), abs=0.002)


def test_the_way_down_points_at_the_bottom_only_from_the_axes(lesson):
    for x in (0, 2):
        for y, frame in sweep(lesson.lab("gradient"), "y", x=x).items():
            across, up = frame["gradient"]
            assert (across * y == up * x) == (x == 0 or y == 0)


def test_slopes_multiply_along_a_chain(lesson):
    slopes = {x: frame["slope"] for x, frame in sweep(lesson.lab("chain"), "x").items()}
    for x, slope in slopes.items():
        assert slope == approx(slope_of(lambda x: (2 * x + 1) ** 2, x), abs=1e-6)
    assert slopes[1] == 12 and [x for x in slopes if slopes[x] == 0] == [-0.5]


def test_only_base_e_is_its_own_slope(lesson):
    frames = sweep(lesson.lab("powers"), "base")
    for base, frame in frames.items():
        assert frame["ratio"] == approx(slope_of(lambda x, base=base: base**x, 1.5) / base**1.5)
    assert [base for base, frame in frames.items() if "own slope" in frame.caption] == [np.e]
    assert "0.693" in frames[2].caption


def test_the_examples_of_logs():
    assert list(np.log([2, 5, 10, 25, 1 / 5]).round(1)) == [0.7, 1.6, 2.3, 3.2, -1.6]
    assert np.log(6) == approx(np.log([2, 18]).mean())


def test_the_product_underflows_and_its_log_does_not(lesson):
    assert np.prod(lesson.chances) == 0
    assert np.log(lesson.chances).sum() == approx(-921.0, abs=0.05)


def test_a_dot_product_is_a_length_times_a_projection(lesson):
    for angle, frame in sweep(lesson.lab("dot_product"), "angle").items():
        assert frame["dot"] == approx(6 * np.cos(np.radians(angle)))
        assert frame["dot"] == approx(3 * frame["projection"])
    nearest = optimize.minimize_scalar(lambda t: np.hypot(0.6 * t - 2, 0.8 * t - 1))
    assert nearest.x == approx(2)


def test_the_square_is_flattened_when_the_columns_line_up(lesson):
    lab = lesson.lab("matrix_map")
    frames = sweep(lab, "c", a=2, b=1, d=1)
    for c, frame in frames.items():
        assert frame["determinant"] == approx(np.linalg.det([[2, 1], [c, 1]]))
    assert [c for c, frame in frames.items() if "flattened" in frame.caption] == [2]
    assert "mirrored" in lab.at(a=2, b=1, c=0, d=-1).caption


def test_the_other_order_and_the_inverse():
    A, B = np.array([[2, 1], [0, 1]]), np.array([[3, 1], [4, 5]])
    assert ((A @ B)[0, 0], (B @ A)[0, 0]) == (10, 6)
    assert np.linalg.inv(A) == approx(np.array([[1, -1], [0, 2]]) / 2)


def test_only_the_eigenvectors_are_not_turned(lesson):
    frames = sweep(lesson.lab("eigenvectors"), "angle")
    unturned = {a: frame["stretch"] for a, frame in frames.items() if "not turned" in frame.caption}
    assert unturned == approx({45: 3, 135: 1, 225: 3, 315: 1})


def test_stretching_the_parts_is_multiplying_by_the_matrix():
    directions = np.array([[1, -1], [1, 1]])
    A, asked = (directions * values @ np.linalg.inv(directions) for values in ([3, 1], [4, 2]))
    assert A.ravel() == approx([2, 1, 1, 2])
    assert [*A @ [1, 2], *A @ [1, 3]] == approx([4, 5, 5, 7])
    assert answers("stretch_along_eigenvectors") == approx(asked @ [1, 5])


def test_the_eigenvalues_are_the_variances_of_the_drawn_cloud():
    figure, _ = plots.cloud_axes.__wrapped__()
    points = figure.axes[0].lines[0].get_xydata()
    assert np.cov(points.T, bias=True).ravel() == approx([2, 1, 1, 2])
    assert np.var(points @ [[1, -1], [1, 1]] / np.sqrt(2), axis=0) == approx([3, 1])


def test_a_narrower_bell_is_higher(lesson):
    frames = sweep(lesson.lab("bell"), "sigma", mu=1)
    for sigma, frame in frames.items():
        assert frame["peak"] == approx(stats.norm(1, sigma).pdf(1))
        assert frame["inside"] / 200 == approx(0.68, abs=0.05)
    assert frames[0.3]["peak"] == approx(2 * frames[0.6]["peak"]) and frames[0.3]["peak"] > 1


def test_the_cloud_has_the_covariance_on_the_slider(lesson):
    frames = sweep(lesson.lab("cloud"), "covariance")
    for c, frame in frames.items():
        assert np.cov(frame["x"], frame["y"], bias=True).ravel() == approx([1, c, c, 1])
    assert frames[-1]["y"] == approx(-frames[-1]["x"])


def test_the_parcels():
    assert np.cov([2, 4, 5, 6, 8], [3, 3, 4, 5, 5], bias=True).ravel() == approx([4, 1.6, 1.6, 0.8])
    bell = stats.norm(5, 2)
    assert bell.cdf([7, 9]) - bell.cdf([3, 1]) == approx([0.68, 0.95], abs=0.005)
    assert bell.sf(7) == approx(0.16, abs=0.005)


def test_counting_agrees_with_bayes_rule(lesson):
    frames = sweep(lesson.lab("screening"), "ill")
    for count, frame in frames.items():
        p = count / 1000
        assert frame["share"] == approx(0.9 * p / (0.9 * p + 0.2 * (1 - p)))
    assert "90 ill and 180 healthy" in frames[100].caption
    assert "9 ill and 198 healthy" in frames[10].caption and "0.04." in frames[10].caption


def test_the_likeliest_coin_is_the_share_of_heads(lesson):
    chances = {p: frame["likelihood"] for p, frame in sweep(lesson.lab("likelihood"), "p").items()}
    assert max(chances, key=chances.get) == 0.75
    assert [chances[0.6], chances[1]] == approx([0.0864, 0])
    p = np.linspace(0, 1, 101)
    assert answers("likelihood_of_a_bent_coin")[1] == approx(p[stats.binom.pmf(2, 5, p).argmax()])


def test_the_sums_and_the_product(lesson):
    lab = lesson.lab("unrolled")
    frames = sweep(lab, "formula", last=4).values()
    assert [frame["result"] for frame in frames] == [8, 30, -24]
    assert lab.at(formula="Σ xᵢ²", last=3)["result"] == 14
    for frame in frames:
        spelled = frame.caption.split(" is ")[1].split(" = ")[0]
        assert eval(spelled.replace("−", "-").replace("×", "*")) == frame["result"]
