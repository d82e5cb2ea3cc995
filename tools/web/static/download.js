// "Download my work": a zip file that coursekit/workspace/from_web.py takes up.

import { everything } from "./work.js";

export async function fetchJson(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} is missing`);
  return response.json();
}

async function notebookWith(answers, { name, cellOf }) {
  const notebook = await fetchJson(`notebooks/${name}.json`);
  for (const [exercise, cell] of Object.entries(cellOf)) {
    if (!(exercise in answers)) continue;
    notebook.cells[cell].source = `${answers[exercise].trimEnd()}\n\n\ncheck(${exercise})`;
  }
  return notebook;
}

async function download() {
  const { strToU8, zipSync } = await import("./runtime/zip.js");
  const records = everything();
  const answers = records.answers ?? {};
  const asFile = (value) => strToU8(JSON.stringify(value, null, 1));
  const files = { "records.from-web.json": asFile({ version: 1, records }) };
  for (const lesson of await fetchJson("lessons.json")) {
    if (!Object.keys(lesson.cellOf).some((exercise) => exercise in answers)) continue;
    files[`${lesson.name}.from-web.ipynb`] = asFile(await notebookWith(answers, lesson));
  }
  const href = URL.createObjectURL(new Blob([zipSync(files)], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: "coursekit-work.zip" }).click();
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button.download")) return;
  try {
    await download();
    target.textContent = "Download my work";
  } catch {
    target.textContent = "That failed. Check your connection, and click to try again.";
  }
});
