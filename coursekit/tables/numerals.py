"""Numbers as people write them: 1,234.5 or 1.234,5, with a currency, a percent sign or a unit.

Every cell is read twice, once for each decimal mark. Most can be read in only one way or give the
same number in both, and the first kind settles the few, such as 1,234, that are in doubt.
"""

import re
from dataclasses import dataclass
from math import nan
from numbers import Real

import numpy as np

from coursekit.models.types import Array
from coursekit.tables.table import tidy

_CURRENCY = r"[A-Z]{0,2}[$¢£¥\u20a0-\u20bf]|(?i:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|kr\.?|rs\.?)"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}|%)? ?(?P<inner>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]?)(?P<power>[eE][-+]?[0-9]+)?(?P<behind>-?)"
    rf" ?(?P<after>{_CURRENCY}|%|°?[^\W\d_]{{0,8}}\.?(?:/[^\W\d_]{{1,4}})?[²³]?)"
)
_PLAIN = re.compile(r"-?[0-9]+(?:([.,])(?:[0-9]{1,2}|[0-9]{4,}))?")
_NOT_PLAIN = re.compile(r"(?m)^(?!-?[0-9]+(?:\.(?:[0-9]{1,2}|[0-9]{4,}))?$)")
_LOOK_ALIKES = str.maketrans("−–’０１２３４５６７８９．，－％￥", "--'0123456789.,-%¥")


def _grouped(decimal: str, thousands: str) -> re.Pattern[str]:
    """Groups of three digits, or of two and then three as in India."""
    groups = rf"[1-9][0-9]{{0,2}}([{thousands}' ])(?:[0-9]{{2,3}}\1)*[0-9]{{3}}"
    return re.compile(rf"(?:{groups}|[0-9]*)(?:[{decimal}][0-9]*)?")


_WITH_POINT, _WITH_COMMA = _grouped(".", ","), _grouped(",", ".")


def _read(cell: object) -> tuple[float, float, str]:
    """The value with a decimal point, the value with a decimal comma, and the unit."""
    if not isinstance(cell, str):
        if isinstance(cell, Real) and not isinstance(cell, bool):
            return float(cell), float(cell), ""
        cell = str(cell)
    if plain := _PLAIN.fullmatch(cell):
        value = float(cell.replace(",", "."))
        return nan if plain[1] == "," else value, nan if plain[1] == "." else value, ""
    text = tidy(cell).translate(_LOOK_ALIKES).removeprefix("'")
    if owed := re.fullmatch(r"([^()\d]*)\((.*)\)([^()\d]*)", text):  # accountants' negatives
        text = "-" + "".join(owed.groups())
    if not (parts := _NUMBER.fullmatch(text)):
        return nan, nan, ""
    digits, power = parts["digits"], parts["power"] or ""
    sign = "-" if "-" in parts["sign"] + parts["inner"] + parts["behind"] else ""
    point = comma = nan
    if _WITH_POINT.fullmatch(digits):
        point = float(sign + re.sub("[,' ]", "", digits) + power)
    if _WITH_COMMA.fullmatch(digits):
        comma = float(sign + re.sub("[.' ]", "", digits).replace(",", ".") + power)
    return point, comma, (parts["before"] or "").casefold() + parts["after"].casefold()


def _read_all(cells: Array) -> Array:
    """`_read` for each cell. Those such as −12.75, the bulk of a large file, are done at once."""
    is_odd = np.ones(len(cells), bool)
    if set(map(type, cells)) == {str} and (text := "\n".join(cells)).count("\n") < len(cells):
        ends = np.cumsum(np.fromiter(map(len, cells), int) + 1)
        starts = [found.start() for found in _NOT_PLAIN.finditer(text)]
        is_odd = np.isin(np.arange(len(cells)), np.searchsorted(ends, starts, "right"))
    readings = np.empty(len(cells), "f8,f8,O")
    readings[is_odd] = np.fromiter(map(_read, cells[is_odd]), readings.dtype)
    plain = cells[~is_odd]
    readings["f0"][~is_odd], readings["f2"][~is_odd] = (values := plain.astype(float)), ""
    readings["f1"][~is_odd] = np.where(["." in cell for cell in plain], nan, values)
    return readings


def is_number(cell: object) -> bool:
    point, comma, unit = _read(cell)
    return not (np.isnan(point) and np.isnan(comma)) and not unit.isalpha()


@dataclass(frozen=True)
class Numerals:
    """Both readings of some cells. NaN means that a cell cannot be read that way."""

    with_point: Array
    with_comma: Array
    units: Array

    @classmethod
    def of(cls, cells: Array) -> "Numerals":
        readings = _read_all(cells)
        point, comma = (
            # Beyond these bounds, the variance of a squared error would overflow or vanish.
            np.where(np.abs(x) > 1e60, nan, np.where(np.abs(x) < 1e-60, 0, x))
            for x in (readings["f0"], readings["f1"])
        )
        return cls(point, comma, readings["f2"].copy())._with_debits_negative()

    def _with_debits_negative(self) -> "Numerals":
        """A bank's DR and CR are signs. Without any DR, Cr may be the Indian unit, crore."""
        debits = [unit for unit in set(self.units) if re.fullmatch(r"\W?dr\.?", unit)]
        if not debits:
            return self
        sign = np.where(np.isin(self.units, debits), -1, 1)
        units = np.array([re.sub(r"\b[dc]r\.?$", "", unit) for unit in self.units], dtype=object)
        return Numerals(sign * self.with_point, sign * self.with_comma, units)

    @property
    def readable(self) -> Array:
        return ~np.isnan(self.with_point) | ~np.isnan(self.with_comma)

    @property
    def in_doubt(self) -> Array:
        return np.abs(self.with_point - self.with_comma) > 0

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves to be in use."""
        point, comma = ~np.isnan(self.with_point), ~np.isnan(self.with_comma)
        return {mark for mark, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()}

    def values(self, decimal: str) -> Array:
        first, second = (self.with_point, self.with_comma)[:: 1 if decimal == "." else -1]
        return np.where(np.isnan(first), second, first)
