// A problem's form in a notebook. The kernel hears of each try, and stores it.

import { startProblem } from "./problem.js";

function render({ model, el }) {
  el.innerHTML = `${model.get("html")}<div role="alert"></div>`;
  startProblem(el.firstChild, model.get("typed"), (tried) => {
    if (!model.get("disabled")) model.send(tried);
  });
  function update() {
    el.querySelector("fieldset").disabled = model.get("disabled");
    el.lastChild.textContent = model.get("trouble");
  }
  model.on("change:disabled", update);
  model.on("change:trouble", update);
  update();
}

export default { render };
