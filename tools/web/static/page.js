// Brings a page to life.

import "./lab.js";
import "./exercise.js";
import "./download.js";
import { askProblem, startQuiz } from "./asking.js";
import { showProgress } from "./progress.js";
import { read, write } from "./work.js";

const RETRY_MS = 3000;
const all = (selector) => document.querySelectorAll(selector);

/** Hide the answer to a "Predict first" until the reader asks for it, or moves its lab. */
function cover(answer) {
  if (read("predictions", answer.id)) return;
  const button = Object.assign(document.createElement("button"), {
    className: "uncover",
    textContent: "I have made my prediction. Show the result.",
  });
  function uncover() {
    if (!answer.classList.contains("covered")) return;
    answer.classList.remove("covered");
    button.remove();
    write("predictions", answer.id, "made", { isWork: false });
  }
  answer.classList.add("covered");
  (answer.querySelector(".screen") ?? answer).append(button);
  answer.addEventListener("input", uncover);
  answer.addEventListener("click", ({ target }) => target.matches("button") && uncover());
}

function loadAgain(image) {
  setTimeout(() => image.isConnected && image.setAttribute("src", image.src), RETRY_MS);
}

all(".after-prediction").forEach(cover);
all(".coursekit-quiz").forEach(startQuiz);
all(".by-hand").forEach((box) => askProblem(box));
all("#lessons").forEach((top) => showProgress(top, document.getElementById("missed")));

for (const image of all("img.coursekit-picture")) {
  image.addEventListener("error", () => loadAgain(image));
  if (image.complete && !image.naturalWidth) loadAgain(image);
}

// On a phone the contents are in a drawer, which the theme leaves open over the chosen section.
document.addEventListener("click", ({ target }) => {
  target.closest("dialog a[href]")?.closest("dialog").close();
});
