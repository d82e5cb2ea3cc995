// The form of a problem by hand, which exercises/problem.py writes. The web edition uses it too.

import { judge } from "./numbers.js";

const HEADINGS = { true: "✓ Correct. ", false: "✗ Not yet. ", null: "" };

/**
 * Fill the boxes with what was typed `earlier`. `report` gets {typed, right, isNew} for that, and
 * then for each try.
 */
export function startProblem(problem, earlier, report) {
  const boxes = [...problem.querySelectorAll("input")];
  const verdict = problem.querySelector("[role=status]");

  function check(isNew) {
    const typed = boxes.map((box) => box.value);
    const { right, message } = judge(JSON.parse(problem.dataset.blanks), typed);
    verdict.innerHTML = HEADINGS[right] + message;
    problem.dataset.right = right;
    if (right !== null) report({ typed, right, isNew });
  }

  boxes.forEach((box, i) => box.value = earlier[i] ?? "");
  if (boxes.every((box) => box.value)) check(false);
  problem.querySelector("button").addEventListener("click", () => check(true));
  problem.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !boxes.includes(target)) return;
    const empty = boxes.find((box) => !box.value.trim());
    if (empty && empty !== target) empty.focus();
    else check(true);
  });
}
