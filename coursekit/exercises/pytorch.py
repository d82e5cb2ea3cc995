"""Week 16's cells that need PyTorch. It is optional, so progress does not count them."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from coursekit.exercises.trial import attempt, describe_error
from coursekit.inspection import Function, is_blank
from coursekit.live.notes import show_note
from coursekit.plots.style import GRAY, GREEN, RED

_MISSING = (
    "This cell needs PyTorch: run `.uv/bin/uv pip install torch --torch-backend cpu` in the "
    "folder where you installed the course, and restart the kernel."
)
_EPOCHS = 3
_SLIPS = {
    "no step": "The weights have not moved. Each batch needs `loss.backward()` and then "
    "`optimizer.step()`, with no `zero_grad()` between those two.",
    "never cleared": "`backward` adds to the slopes that are already there. Clear them.",
    "cleared each epoch": "`backward` adds to the slopes that are already there. How often "
    "are they cleared?",
    "softmax": "`cross_entropy` applies softmax itself. Give it the logits.",
    "one epoch": "The loop goes through the batches only once. Repeat that `epochs` times.",
    "left in eval": "The first epoch is right. Is dropout still on in the second?",
}


def available() -> bool:
    """Whether PyTorch is installed. If it is not, say how to get it."""
    if find_spec("torch") is None:
        show_note(_MISSING, GRAY)
        return False
    return True


def check_loop(train: Function) -> bool:
    """Run train(model, optimizer, batches, epochs), and compare its weights with a right loop's."""
    if not available():
        return False
    torch = import_module("torch")
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        nn = torch.nn
        model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Dropout(0.25), nn.Linear(16, 3))
        batches = [(X, X[:, :3].argmax(1)) for X in torch.randn(5, 20, 4)]
        case = model, torch.optim.SGD(model.parameters(), lr=0.3), batches, _EPOCHS

        def trained(loop: Function) -> tuple[Any, BaseException | None]:
            torch.manual_seed(1)  # the same dropout for every loop
            trial = attempt(loop, case)
            return nn.utils.parameters_to_vector(trial.given[0].parameters()), trial.error

        weights, error = trained(train)
        same = [s for s in ("", *_SLIPS) if weights.allclose(trained(_loop(s))[0], atol=1e-5)]
    if is_blank(train) or isinstance(error, NotImplementedError):
        show_note("○ Not attempted. Write the loop in place of `raise NotImplementedError`.", GRAY)
    elif error:
        show_note(f"✗ Not yet. {describe_error(error, train)}", RED)
    elif same == [""]:
        show_note(f"✓ Correct. After {_EPOCHS} epochs, the weights are right.", GREEN)
        return True
    else:
        said = f"✗ Not yet. The loop runs, but after {_EPOCHS} epochs the weights are wrong."
        steps = "Check the five steps and their order. Use the optimizer that is passed in."
        show_note(said, RED, [("Hint", _SLIPS[same[0]] if same else steps)])
    return False


def _loop(slip: str) -> Function:
    """The training loop, with one of the slips or with none."""

    def train(model: Any, optimizer: Any, batches: list[Any], epochs: int) -> None:
        cross_entropy = import_module("torch").nn.functional.cross_entropy
        for epoch in range({"no step": 0, "one epoch": 1}.get(slip, epochs)):
            model.train(slip != "left in eval" or epoch == 0)
            for number, (X, y) in enumerate(batches):
                if slip != "never cleared" and (slip != "cleared each epoch" or number == 0):
                    optimizer.zero_grad()
                cross_entropy(model(X).softmax(1) if slip == "softmax" else model(X), y).backward()
                optimizer.step()

    return train
