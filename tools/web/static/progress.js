// The page of progress: a row for each lesson, and the questions and problems that were missed.

import { askProblem, startQuiz } from "./asking.js";
import { fetchJson } from "./download.js";
import { read, warnIfOff } from "./work.js";

const link = (href, textContent) =>
  Object.assign(document.createElement("a"), { href, textContent });
const isSolved = (name) => read("progress", name) === "correct";

/** For each problem and question: true, false, or undefined if it has not been tried. */
function results({ problems, questions }) {
  const firstTry = { correct: true, incorrect: false };
  return {
    problems: problems.map((name) => [name, firstTry[read("problems", name)]]),
    questions: Object.entries(questions).map(([key, by]) => [key, by[read("quiz_answers", key)]]),
  };
}

function tally(pairs) {
  const count = (wanted) => pairs.filter(([, result]) => result === wanted).length;
  const missed = count(false) ? `, ${count(false)} to try again` : "";
  return pairs.length ? `${count(true)} of ${pairs.length}${missed}` : "";
}

function table(lessons) {
  const made = Object.assign(document.createElement("table"), { className: "table" });
  made.innerHTML = "<thead><tr><th>Lesson<th>Exercises solved<th>Problems right at the first try" +
    "<th>Quiz<tbody>";
  for (const lesson of lessons) {
    const { problems, questions } = results(lesson);
    const solved = tally(lesson.exercises.map((name) => [name, isSolved(name) || undefined]));
    const next = lesson.exercises.find((name) => !isSolved(name));
    const page = `${lesson.name}.html`;
    const row = made.tBodies[0].insertRow();
    row.insertCell().append(link(page, lesson.title));
    row.insertCell().append(next ? link(`${page}#exercise-${next}`, solved) : solved);
    for (const pairs of [problems, questions]) row.insertCell().append(tally(pairs));
  }
  return made;
}

/** The missed ones are taken from their lesson's page. */
async function askAgain(lesson, place) {
  const [problems, questions] = Object.values(results(lesson)).map((pairs) =>
    pairs.filter(([, result]) => result === false).map(([key]) => key)
  );
  if (!problems.length && !questions.length) return;
  const html = await (await fetch(`${lesson.name}.html`)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  place.append(Object.assign(document.createElement("h3"), { textContent: lesson.title }));
  for (const name of problems) {
    askProblem(place.appendChild(page.getElementById(`problem-${name}`)), { isReview: true });
  }
  for (const question of page.querySelectorAll(".coursekit-quiz fieldset")) {
    if (!questions.includes(question.dataset.key)) question.remove();
  }
  for (const quiz of page.querySelectorAll(".coursekit-quiz:has(fieldset)")) {
    startQuiz(place.appendChild(quiz));
  }
}

export async function showProgress(top, missed) {
  warnIfOff();
  const lessons = await fetchJson("lessons.json");
  const count = () => top.replaceChildren(table(lessons));
  count();
  for (const type of ["click", "keydown"]) missed.addEventListener(type, count);
  for (const type of ["storage", "pageshow"]) addEventListener(type, count);
  for (const lesson of lessons) await askAgain(lesson, missed);
  if (!missed.firstChild) missed.textContent = "There is nothing to try again.";
}
