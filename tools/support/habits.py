"""What can be counted of a lesson's habits: `python -m tools.support.habits [PREFIX ...]`."""

import re
from pathlib import Path

from coursekit.exercises import problems
from tools.support.command_line import chosen_sources
from tools.support.lesson_runner import code_cells, lab_name
from tools.support.sources import read_source

YOUR_TURN = "# Your turn"


def prose(source: Path) -> str:
    return "\n\n".join(c.source for c in read_source(source).cells if c.cell_type == "markdown")


def problem_names(text: str) -> list[str]:
    return re.findall(r'(?m)^problem\("(\w+)"\)$', text)


def core_words(source: Path) -> int:
    """Before "Going deeper", with the folds and the problems' questions. A formula is one word."""
    code = source.read_text(encoding="utf-8").partition("\n## Going deeper")[0]
    questions = [problems.by_name()[name].question for name in problem_names(code)]
    text = re.sub(
        r"(?s)\$\$.*?\$\$|\$[^$\n]+\$", "x", prose(source).partition("\n## Going deeper")[0]
    )
    words = " ".join([re.sub(r"</?[a-z][^>\n]*>|\]\([^)]*\)", " ", text), *questions]).split()
    return sum(bool(re.search(r"\w", word)) for word in words)


def asks_for_something(cell: str) -> bool:
    return bool(
        lab_name(cell) or YOUR_TURN in cell or re.search(r"(?m)^(check|problem|quiz)\(", cell)
    )


if __name__ == "__main__":
    for source in chosen_sources(__doc__):
        cells = code_cells(source)
        print(
            f"{source.stem}: {core_words(source):,} words, "
            f"{len(problem_names(chr(10).join(cells)))} problems, "
            f"{sum(map(asks_for_something, cells))} of {len(cells)} code cells ask for something"
        )
