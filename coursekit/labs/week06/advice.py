"""A verdict in words, and the remedies that really lower the validation error from there."""

from coursekit.labs.week06.survey import LAMBDAS, Setting, Survey
from coursekit.models.selection import Verdict, well_above
from coursekit.plots.parts import exact, number
from coursekit.words import listed

NAMES = {
    Verdict.GOOD_FIT: "Good fit",
    Verdict.HIGH_BIAS: "High bias",
    Verdict.HIGH_VARIANCE: "High variance",
    Verdict.BOTH: "High bias and high variance",
}
_LOOSER, _TIGHTER = ("a smaller λ", "a higher degree"), ("a larger λ", "a lower degree")
_WORTHWHILE = 1 / 3  # of the way from the validation error down to the baseline


def diagnosis(survey: Survey, at: Setting) -> str:
    verdict, (train, val) = survey.verdict(at), survey.errors(at)
    return (
        f"{NAMES[verdict]}: {_evidence(verdict, train, val, survey.baseline)} "
        f"(baseline {number(survey.baseline)}, "
        f"training {number(train) if train > survey.baseline / 1000 else 'almost 0'}, "
        f"validation {number(val)})."
    )


def _evidence(verdict: Verdict, train: float, val: float, baseline: float) -> str:
    """What the two steps in the picture look like."""
    if verdict is Verdict.GOOD_FIT:
        return "neither error is far above the baseline"
    bias, gap = well_above(train, baseline), well_above(val, train)
    if bias and gap:
        return "it does badly on its own examples, and much worse on new ones"
    if bias:
        return "it falls short of the baseline even on its own examples"
    if gap and verdict is Verdict.BOTH:
        return "the gap is wide, and yet the training error is above the baseline"
    if gap:
        return "it does much worse on new examples than on its own"
    if verdict is Verdict.BOTH:
        return "neither step is large, but the two add up"
    step = "bias" if verdict is Verdict.HIGH_BIAS else "variance"
    return f"two small steps add up, and the {step} step is the larger"


def remedies(survey: Survey, at: Setting) -> dict[str, Setting | None]:
    """For each way that one slider can move, a setting that helps, or None if none does.

    The moves that help all loosen the model or all tighten it, as the verdict asks. With few
    examples a move the other way can help too, but nothing in the picture says so: it is left out.
    """
    ways = {
        "more examples": [at._replace(m=m) for m in survey.sizes if m > at.m],
        "a larger λ": [at._replace(lam=lam) for lam in LAMBDAS if lam > at.lam],
        "a smaller λ": [at._replace(lam=lam) for lam in LAMBDAS[::-1] if lam < at.lam],
        "a higher degree": [at._replace(degree=d) for d in survey.degrees if d > at.degree],
        "a lower degree": [at._replace(degree=d) for d in survey.degrees[::-1] if d < at.degree],
    }
    found = {name: _worth_moving_to(survey, at, way) for name, way in ways.items() if way}

    def reach(moves: tuple[str, str]) -> float:
        return min(survey.errors(found.get(name) or at)[1] for name in moves)

    verdict = survey.verdict(at)
    if verdict is Verdict.BOTH:
        against = max(_TIGHTER, _LOOSER, key=reach)
    else:
        against = _TIGHTER if verdict is Verdict.HIGH_BIAS else _LOOSER
    return {name: there for name, there in found.items() if not (there and name in against)}


def _worth_moving_to(survey: Survey, at: Setting, way: list[Setting]) -> Setting | None:
    """The nearest good fit on the way, or else the nearest setting about as good as the best."""
    if cures := [there for there in way if survey.verdict(there) is Verdict.GOOD_FIT]:
        return cures[0]
    now, errors = survey.errors(at)[1], [survey.errors(there)[1] for there in way]
    if now - min(errors) <= _WORTHWHILE * abs(now - survey.baseline):
        return None
    return next(s for s, e in zip(way, errors, strict=True) if e <= 1.02 * min(errors))


def prescription(survey: Survey, at: Setting, found: dict[str, Setting | None]) -> str:
    """What to do about the verdict, given the `remedies` that were found."""
    verdict = survey.verdict(at)
    if verdict is Verdict.GOOD_FIT:
        return "There is little to fix, unless you have reason to think the baseline can be beaten."
    moves = [(name, there) for name, there in found.items() if there]
    helpful = [
        f"{name} ({number(survey.errors(there)[1])} at {_change(at, there)})"
        for name, there in sorted(moves, key=lambda move: survey.errors(move[1])[1])
    ]
    useless = [name for name, there in found.items() if not there]
    said = [f"What helps: {', '.join(helpful)}." if helpful else _no_single_cure(survey, at)]
    if helpful and useless:
        said.append(f"Little or no help: {', '.join(useless)}.")

    plenty = at._replace(m=survey.sizes[-1])
    if verdict is Verdict.HIGH_VARIANCE and survey.verdict(plenty) is Verdict.HIGH_BIAS:
        said.append(f"Bias is hiding behind the variance, and shows by m = {plenty.m}.")
    if verdict is Verdict.HIGH_BIAS and found.get("more examples"):
        unpenalized = survey.errors(at._replace(lam=LAMBDAS[0]))[0]
        said.append(
            "More examples cure this bias only by diluting the penalty, which is λ/m."
            if unpenalized < 0.9 * survey.errors(at)[0]
            else "More examples help only by closing what gap there is."
        )
    return " ".join(said)


def _no_single_cure(survey: Survey, at: Setting) -> str:
    for m in (at.m, survey.sizes[-1]):
        if there := _worth_moving_to(survey, at, [survey.best(m)]):
            return (
                "None of the usual remedies helps much by itself, but the sliders can reach "
                f"{number(survey.errors(there)[1])} at {_change(at, there)}."
            )
    lacking = "new features" if survey.verdict(at) is Verdict.HIGH_BIAS else "more data"
    return f"Nothing on these sliders helps much. Try {lacking}, or question the baseline."


def _change(old: Setting, new: Setting) -> str:
    spelled = (f"degree {new.degree}", f"m = {new.m}", f"λ = {exact(new.lam)}")
    return listed(text for text, a, b in zip(spelled, old, new, strict=True) if a != b)
