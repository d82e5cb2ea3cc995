// A notebook's file holds each lab, quiz and form as stills: ordinary outputs with its picture and
// its words. They need no kernel and no script, so they show at once, and in an export too. The
// open notebook holds the widget in their place, for as long as the page has that widget.

const VIEW = "application/vnd.jupyter.widget-view+json";
const MARK = "coursekit_widget";
// Each widget loads its own copy of this script, so what they share is kept on the notebook.
const STILLS = Symbol.for("coursekit: the stills of each widget, by its id");

const idOf = (output) => output?.data?.[VIEW]?.model_id ?? output?.metadata?.[MARK];

function displayed(data, metadata) {
  return { output_type: "display_data", data, metadata };
}

function stillsOf(id, link) {
  const { src, still } = link.get("shown");
  const words = displayed(still, { [MARK]: id });
  if (!src) return [words];
  const [, type, base64] = src.split(/:|;base64,/);
  const about = link.get("picture");
  const picture = { [type]: base64, "text/plain": about.alt };
  return [displayed(picture, { [type]: about, [MARK]: id }), words];
}

/** The outputs, with those of one widget replaced. */
function replaced(outputs, id, replacement) {
  return outputs.flatMap((output, i) => {
    if (idOf(output) !== id) return [output];
    return idOf(outputs[i - 1]) === id ? [] : replacement;
  });
}

/** Turn stills into their widget where the page has it, and a closed widget into its stills. */
function refresh(manager) {
  const notebook = manager.context.model;
  const { dirty } = notebook;
  for (const { sharedModel: cell, trusted } of notebook.cells) {
    for (const id of new Set(cell.outputs?.map(idOf))) {
      const stills = notebook[STILLS].get(id);
      const isWidget = cell.outputs.some((output) => output.data?.[VIEW]?.model_id === id);
      if (!stills || !trusted || isWidget === manager.has_model(id)) continue;
      const widget = displayed(
        { [VIEW]: { model_id: id, version_major: 2, version_minor: 0 } },
        {},
      );
      cell.setOutputs(replaced(cell.outputs, id, isWidget ? stills : [widget]));
    }
  }
  notebook.dirty = dirty;
}

function watch(manager) {
  const notebook = manager.context.model;
  notebook[STILLS] = new Map();
  notebook.cells.changed.connect(() => refresh(manager));
  // JupyterLab saves what `toJSON` gives. To change the cells instead would interrupt a drag.
  const toJSON = notebook.toJSON.bind(notebook);
  notebook.toJSON = () => {
    const file = toJSON();
    for (const cell of file.cells) {
      for (const [id, stills] of notebook[STILLS]) {
        cell.outputs &&= replaced(cell.outputs, id, stills);
      }
    }
    return file;
  };
}

/** Have the notebook save what `link` says is shown, in place of the widget `box`. */
export function saveAsStills(manager, box, link) {
  const [notebook, id] = [manager.context.model, box.model_id];
  if (!notebook[STILLS]) watch(manager);
  const wordsIn = (outputs) => outputs.findLast((one) => idOf(one) === id)?.data["text/html"];

  function update(before) {
    const stills = stillsOf(id, link);
    notebook[STILLS].set(id, stills);
    if (wordsIn(stills) !== wordsIn(before)) notebook.dirty = true;
  }

  const outputs = [...notebook.cells].flatMap(({ sharedModel }) => sharedModel.outputs ?? []);
  update(wordsIn(outputs) ? outputs : stillsOf(id, link));
  refresh(manager);
  link.on("change:shown", () => update(notebook[STILLS].get(id)));
  box.once("comm:close", () => refresh(manager));
}
