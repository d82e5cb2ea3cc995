"""Measurements are rounded to be read, and settings are spelled to be typed back."""

import ast

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from coursekit.plots.parts import exact, number, rounded_down, roundest

finite = st.floats(allow_nan=False, allow_infinity=False)


def test_a_measurement_keeps_three_digits_unless_told_otherwise():
    values = (0.012345, -12.345, 12345.6, 1.23e15, -0.0)
    assert list(map(number, values)) == ["0.0123", "−12.3", "12,346", "1.23e+15", "0"]
    assert [number(v, 2) for v in (-1234.567, -0.001, 3)] == ["−1,234.57", "0.00", "3.00"]
    assert [number(v, digits=5) for v in (1234.567, 123456.7)] == ["1,234.6", "123,457"]


def test_a_setting_has_no_comma_and_no_needless_exponent():
    values = (1e-6, 1000.0, -2.5, np.float64(0.1), np.int64(7), -0.0, 1e-12)
    assert list(map(exact, values)) == ["0.000001", "1000", "-2.5", "0.1", "7", "0", "1e-12"]


@given(finite)
def test_python_reads_a_setting_back_unchanged(value):
    assert ast.literal_eval(exact(value)) == value


def test_the_roundest_cutoff_has_the_fewest_digits():
    assert roundest(0.2291, 0.23485) == 0.23
    assert roundest(0.23, 0.23485) == 0.232
    assert roundest(-17.2, -3.9) == -10


@given(st.lists(finite, min_size=2, max_size=2, unique=True).map(sorted))
def test_the_roundest_cutoff_separates_its_neighbors(pair):
    low, high = pair
    assert low < roundest(low, high) <= high


@given(st.lists(st.floats(0, 1), min_size=1).map(np.array))
def test_a_threshold_rounded_down_flags_the_same_examples(h):
    assert np.array_equal(h >= rounded_down(h[0], h), h >= h[0])
    assert rounded_down(0.23485, np.array([0.1, 0.23485])) == 0.234
