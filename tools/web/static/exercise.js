// The exercises that exercises.py writes. Each is a plain text area until the reader touches one.

import * as python from "./python.js";
import { read, write } from "./work.js";

const FIND_THE_LOOP = "Look for a loop that never ends: does a while test something that its " +
  "body never changes?";
const TROUBLES = {
  "too long": `✗ Not yet. Your code was stopped after ${python.SECONDS} seconds. ${FIND_THE_LOOP}`,
  "stopped": `✗ Not yet. Your code was stopped. ${FIND_THE_LOOP}`,
  "crashed": "✗ Not yet. Python stopped while it ran your code. Look for a function that calls " +
    "itself without end, or for a huge array.",
  "not loaded": "Python did not load. Check your connection, and click Check again. " +
    "If that does not help, try a newer browser.",
};
const STOP_OFFERED_AFTER_MS = 1000; // or a double click would stop the check

const exercises = [];

function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function start(box) {
  const { name, given } = box.dataset;
  const area = box.querySelector("textarea");
  const [button, outcome] = [box.querySelector(".check"), box.querySelector(".outcome")];
  const stub = area.defaultValue;
  const earlier = [...exercises];
  let editor = area;
  let isChecking, stop, undone;

  function load() {
    const saved = read("answers", name) ?? stub;
    if (editor.value !== saved) editor.value = saved;
    area.rows = saved.split("\n").length + 1;
    box.classList.toggle("is-solved", read("progress", name) === "correct");
  }

  function changed() {
    const code = editor.value;
    if (code !== (read("answers", name) ?? stub)) {
      write("answers", name, code === stub ? null : code);
    }
    outcome.classList.add("outdated");
    offerUndo(undefined);
  }

  function offerUndo(code) {
    undone = code;
    box.querySelector(".restart").textContent = code ? "Bring my code back" : "Start again";
  }

  function restart() {
    const [before, after] = [editor.value, undone ?? stub];
    editor.value = after;
    changed();
    if (after === stub && before !== stub) offerUndo(before);
  }

  async function touched() {
    if (button) python.prepare();
    // If the editor cannot be fetched, the text area still works.
    const library = await import("./runtime/editor.js").catch(() => null);
    if (library && editor === area) editor = library.replace(area, changed);
  }

  function show({ status, html, printed, trouble }) {
    box.dataset.status = trouble ? "incorrect" : status;
    outcome.innerHTML = html ?? "";
    if (trouble) outcome.append(element("div", "trouble", TROUBLES[trouble]));
    if (printed) outcome.prepend(element("pre", "", printed));
    if (["correct", "incorrect"].includes(status) && read("progress", name) !== "correct") {
      write("progress", name, status);
      box.classList.toggle("is-solved", status === "correct");
    }
  }

  async function check() {
    if (isChecking) return;
    isChecking = true;
    const code = editor.value;
    const cells = [...earlier.flatMap((exercise) => exercise.cells()), given];
    delete box.dataset.status;
    outcome.classList.remove("outdated");
    outcome.textContent = "Starting Python. The first time, this downloads about 17 MB.";
    let timer;
    const reply = await python.check({ name, code, earlier: cells }, (stopIt) => {
      outcome.textContent = "Checking…";
      timer = setTimeout(
        () => [stop, button.textContent] = [stopIt, "Stop"],
        STOP_OFFERED_AFTER_MS,
      );
    });
    clearTimeout(timer);
    [isChecking, stop, button.textContent] = [false, null, "Check"];
    show(reply);
    if (box.contains(document.activeElement)) outcome.scrollIntoView({ block: "nearest" });
  }

  load();
  addEventListener("storage", load); // another tab has changed something
  addEventListener("pageshow", load); // the Back button has brought an old page back
  area.addEventListener("focus", touched);
  area.addEventListener("input", changed);
  box.querySelector(".restart").addEventListener("click", restart);
  button?.addEventListener("click", () => stop ? stop() : check());
  box.addEventListener("keydown", (event) => {
    if (!button || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    check();
  }, { capture: true });
  // The page's own shortcuts, such as / for the search, would take keys from the editor.
  box.addEventListener("keydown", (event) => event.stopPropagation());
  // As in a notebook, the stub stands where an answer is not valid Python.
  exercises.push({ cells: () => [given, stub, editor.value] });
}

document.querySelectorAll(".coursekit-exercise").forEach(start);
