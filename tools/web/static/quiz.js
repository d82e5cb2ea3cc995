// Marks the quizzes that quizzes.py writes.

function start(quiz) {
  const questions = quiz.querySelectorAll("fieldset");
  const firstPicks = new Map();
  quiz.addEventListener("click", ({ target }) => {
    const picked = target.closest("button");
    if (!picked) return;
    const question = picked.closest("fieldset");
    for (const button of question.querySelectorAll("button")) {
      button.ariaPressed = button === picked;
    }
    question.querySelector(".verdict").innerHTML = picked.querySelector("template").innerHTML;
    if (firstPicks.has(question)) return;
    firstPicks.set(question, "right" in picked.dataset);
    const right = [...firstPicks.values()].filter(Boolean).length;
    quiz.querySelector(".score").textContent =
      `${firstPicks.size} of ${questions.length} answered, ${right} right. ` +
      "Only your first pick counts.";
  });
}

document.querySelectorAll(".coursekit-quiz").forEach(start);
