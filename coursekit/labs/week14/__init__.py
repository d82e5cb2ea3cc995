"""Content-based recommenders, what they optimize, and an audit by group."""

from coursekit.labs.week14.audit import audit
from coursekit.labs.week14.profit import objective
from coursekit.labs.week14.shortlist import shortlist
from coursekit.labs.week14.towers import taste

__all__ = ["audit", "objective", "shortlist", "taste"]
