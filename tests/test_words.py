"""Lists and counts in sentences."""

from coursekit.words import counted, listed


def test_a_list_ends_in_and_or_in_how_many_more():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed(range(1002), most=2) == "0, 1 and 1,000 more"


def test_only_one_is_singular():
    assert [counted(n, "row") for n in (0, 1, 1200)] == ["0 rows", "1 row", "1,200 rows"]
    assert [counted(n, "box", "boxes") for n in (1, 2)] == ["1 box", "2 boxes"]
