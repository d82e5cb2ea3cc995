// Marks quizzes and problems, and remembers them as a notebook does.

import { startProblem } from "./problem.js";
import { read, write } from "./work.js";

/** A right pick from last time stands. A wrong one is asked again. */
export function startQuiz(quiz) {
  const questions = [...quiz.querySelectorAll("fieldset")];
  const options = (question) => [...question.querySelectorAll("button")];
  const counted = (question) =>
    options(question).find(({ value }) => value === read("quiz_answers", question.dataset.key));
  const isRight = (option) => "right" in option.dataset;
  const settled = new Set();

  function reveal(question, picked) {
    for (const option of options(question)) option.ariaPressed = option === picked;
    question.querySelector(".verdict").innerHTML = picked.querySelector("template").innerHTML;
    settled.add(question);
  }

  function count() {
    const picks = questions.map(counted).filter(Boolean);
    if (!picks.length) return;
    quiz.querySelector(".score").textContent = `${picks.length} of ${questions.length} answered, ` +
      `${picks.filter(isRight).length} right. Only your first pick counts.`;
  }

  for (const question of questions) {
    const earlier = counted(question);
    if (earlier && isRight(earlier)) reveal(question, earlier);
    else if (earlier) {
      question.querySelector(".verdict").textContent = "You missed this one last time. Try again.";
    }
  }
  count();
  quiz.addEventListener("click", ({ target }) => {
    const picked = target.closest("button");
    if (!picked) return;
    const question = picked.closest("fieldset");
    if (!settled.has(question)) write("quiz_answers", question.dataset.key, picked.value);
    reveal(question, picked);
    count();
  });
}

/** At a review, the boxes are empty and the first try counts again. */
export function askProblem(box, { isReview = false } = {}) {
  const { name } = box.dataset;
  const keys = [...box.querySelectorAll("label")].map((l) => `${name}: ${l.textContent.trim()}`);
  const earlier = isReview ? [] : keys.map((key) => read("problems", key));
  startProblem(box.firstChild, earlier, ({ typed, right, isNew }) => {
    if (!isNew) return;
    keys.forEach((key, i) => write("problems", key, typed[i]));
    if (isReview || !read("problems", name)) {
      write("problems", name, right ? "correct" : "incorrect");
    }
    isReview = false;
  });
}
