"""The learner's own ratings, and the films that they lead to."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.labs.week09.titles import Titles
from coursekit.live.rater import STARS, Rater
from coursekit.models import recommender
from coursekit.storage import Record, learner_folder
from coursekit.words import counted

_LIST_LENGTH = 10


class SavedRatings:
    """Stars by title, in the learner's folder. Those that cannot be written stay in memory."""

    def __init__(self, folder: Path) -> None:
        self._record = Record(folder, "film_ratings")
        self._unsaved: dict[str, str] = {}
        self._trouble = ""

    @property
    def trouble(self) -> str:
        """What the learner should know about the file, if anything."""
        spare = self._record.set_aside
        kept = f"Your ratings file was damaged, and is kept as {spare}." if spare else ""
        return f"{kept} {self._trouble}".strip()

    def read(self) -> dict[str, int]:
        if not self._unsaved:
            self._trouble = ""
        try:
            entries = self._record.read()
        except (OSError, CourseError) as error:
            entries = {}
            self._trouble = self._trouble or f"Your saved ratings could not be read: {error}"
        valid = {str(stars): stars for stars in STARS}
        return {title: valid[s] for title, s in (entries | self._unsaved).items() if s in valid}

    def write(self, title: str, stars: int) -> None:
        """Zero stars take the rating back."""
        self._unsaved[title] = str(stars)
        try:
            with self._record.edit() as entries:
                entries.update(self._unsaved)
                for unrated in [name for name, value in entries.items() if value == "0"]:
                    del entries[unrated]
        except (OSError, CourseError) as error:
            self._trouble = f"Your ratings will last only until the kernel stops: {error}"
        else:
            self._unsaved, self._trouble = {}, ""


@cache
def _saved_in(folder: Path) -> SavedRatings:
    return SavedRatings(folder)


class OwnList:
    """All that the rating lab does, apart from its widgets."""

    def __init__(
        self, titles: Titles, X: ArrayLike, mu: ArrayLike, lam: float, saved: SavedRatings
    ) -> None:
        self._X, self._mu = inputs.matrix("X", X), inputs.vector("mu", mu)
        if not len(titles) == len(self._X) == len(self._mu):
            raise CourseError("There must be one title, one row of X and one mean for every film.")
        recommender.require_penalty(lam)
        self._titles, self._lam, self._saved = titles, lam, saved
        self._rows = {titles[film]: film for film in range(len(titles))}

    def search(self, text: str, limit: int) -> tuple[str, list[tuple[str, int]]]:
        """A line about what was found, and the titles with the stars that they have so far."""
        if found := self._titles.search(text):
            more = f" Type more to narrow the {len(found):,} down." if len(found) > limit else ""
            said = f"Best matches.{more}" if text.strip() else "The most often rated films."
        elif found := self._titles.near(text):
            said = "No exact match. Did you mean one of these?"
        else:
            said = f"No match for “{text[:60]}” among these {len(self._titles):,} films."
        stars = self._saved.read()
        return said, [(self._titles[i], stars.get(self._titles[i], 0)) for i in found[:limit]]

    def rate(self, title: str, stars: int) -> None:
        if title not in self._rows:
            raise CourseError(f"No film here is called {title!r}; give its title as search does.")
        if stars not in (0, *STARS):
            raise CourseError(f"Give 1 to 5 whole stars, or 0 to take them back, not {stars!r}.")
        self._saved.write(title, int(stars))

    def lists(self) -> tuple[str, dict[str, list[tuple[str, str]]]]:
        """A line about the lists, and under each heading its titles with a figure for each."""
        stars = {self._rows[t]: float(s) for t, s in self._saved.read().items() if t in self._rows}
        predicted = recommender.predict_for_newcomer(self._X, self._mu, stars, self._lam)
        lift = predicted - self._mu
        unseen = [film for film in np.argsort(-predicted, kind="stable") if film not in stars]
        lists = {"Highest predicted": [(i, f"{predicted[i]:.2f}") for i in unseen[:_LIST_LENGTH]]}
        said = "With no ratings yet your θ is zero, so you get the films' means."
        if stars:
            said = f"From your {counted(len(stars), 'rating')}."
            promising = sorted(unseen[: len(unseen) // 4], key=lambda film: -lift[film])
            lists["More for you than for most"] = [
                (i, f"{lift[i]:+.2f}") for i in promising[:_LIST_LENGTH] if lift[i] >= 0.005
            ]
            favorites = sorted(stars, key=lambda film: (-stars[film], self._titles[film]))
            lists["You rated"] = [(i, f"{stars[i]:g}★") for i in favorites]
        return f"{said} {self._saved.trouble}".strip(), {
            heading: [(self._titles[film], figure) for film, figure in rows]
            for heading, rows in lists.items()
        }


def rate_films(titles: Titles, X: ArrayLike, mu: ArrayLike, lam: float) -> None:
    """Search, rate and get a list, from the learned features X and the films' means."""
    Rater(OwnList(titles, X, mu, lam, _saved_in(learner_folder()))).show()
