"""The committed notebooks, in the order in which they are read."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parent.parent
LINK = re.compile(r"\[([^\[\]]*)\]\((\w+)\.ipynb(#[^)]*)?\)")
_CHOSEN = tomllib.loads((ROOT / "web" / "chosen.toml").read_text(encoding="utf-8"))
_HEADING = re.compile(r"^#+ ", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    name: str
    cells: list[NotebookNode]

    @property
    def code(self) -> dict[int, str]:
        return {n: cell.source for n, cell in enumerate(self.cells) if cell.cell_type == "code"}

    @property
    def lab_cells(self) -> list[int]:
        return [number for number, source in self.code.items() if source.endswith(".show()")]

    @property
    def following(self) -> str | None:
        """The page that the footer says is next."""
        link = LINK.search(self.cells[-1].source.partition("**Next:**")[2])
        return link[2] if link else None

    def chosen(self, number: int) -> dict[str, list[str]]:
        """The readouts that were chosen by hand for the controls of this cell's lab, by label."""
        labs = _CHOSEN.get(self.name, {})
        words = re.findall(r"\w+", self.code[number])
        return next((labs[word] for word in labs if word in words), {})

    def prose_around(self, number: int) -> str:
        """The Markdown from the heading above this cell to the heading below it."""
        above, below = (
            "\n\n".join(cell.source for cell in part if cell.cell_type == "markdown")
            for part in (self.cells[:number], self.cells[number:])
        )
        return f"{_HEADING.split(above)[-1]}\n\n{_HEADING.split(below)[0]}"


def read_pages(folder: Path = ROOT / "notebooks") -> list[Page]:
    """Those that the Next links lead through from the start page, and then the others."""
    left = {
        path.stem: Page(path.stem, nbformat.read(path, as_version=4).cells)
        for path in sorted(folder.glob("*.ipynb"))
    }
    chain = []
    name = next(iter(left), None)
    while name in left:
        chain.append(left.pop(name))
        name = chain[-1].following
    return [*chain, *left.values()]
