// Switches widgets off when their kernel is gone, and saves them with the notebook so that they
// are still there, off, the next day. A kernel that has stopped can do neither.

const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const DEPARTED = Symbol.for("coursekit: widgets whose kernel is gone");
const GONE =
  "Switched off: the kernel that ran this cell has stopped. To bring it back, click the cell " +
  "and choose Kernel → Restart Kernel and Run up to Selected Cell.";
const UNREACHABLE =
  "Switched off until Jupyter answers again. If you have stopped it, start it and reload the page.";

/** JupyterLab's own `saveState` drops widgets with no kernel, so a second save would lose them. */
function saveWidgets(manager) {
  const notebook = manager.context.model;
  const saved = notebook.getMetadata("widgets")?.[STATE]?.state ?? {};
  const live = manager.get_state_sync({ drop_defaults: true });
  const known = { ...saved, ...manager[DEPARTED], ...live.state };
  const used = new Set(
    [...notebook.cells]
      .flatMap(({ outputs }) => Array.from({ length: outputs?.length }, (_, i) => outputs.get(i)))
      .map((output) => output.data[VIEW]?.model_id)
      .filter((id) => saved[id] || known[id]?.state._dom_classes?.includes("coursekit-guarded")),
  );
  for (const id of used) {
    for (const [, part] of JSON.stringify(known[id]).matchAll(/"IPY_MODEL_(\w+)"/g)) {
      if (known[part]) used.add(part);
    }
  }
  const state = Object.fromEntries([...used].map((id) => [id, known[id]]));
  if (used.size) notebook.setMetadata("widgets", { [STATE]: { ...live, state } });
  else notebook.deleteMetadata("widgets");
}

function family(widget) {
  return [widget, ...(widget.get("children") ?? []).flatMap(family)];
}

async function initialize({ model }) {
  const manager = model.widget_manager;
  if (manager.context?.saveState && !manager[DEPARTED]) {
    manager[DEPARTED] = {};
    manager.context.saveState.connect((_, stage) => stage === "started" && saveWidgets(manager));
  }
  const guarded = await Promise.all(
    model.get("guarded").map((id) => manager.get_model(id.replace("IPY_MODEL_", ""))),
  );
  const { kernel } = manager;
  let isGone = !guarded[0].comm_live;

  function update() {
    const isReachable = (kernel?.connectionStatus ?? "connected") === "connected";
    const notice = isGone ? GONE : isReachable ? "" : UNREACHABLE;
    for (const widget of guarded.flatMap(family)) {
      if (isGone) widget.comm_live = false;
      if (widget.has("disabled")) widget.set_state({ disabled: Boolean(notice) });
    }
    model.set("notice", notice);
  }

  async function depart() {
    if (isGone) return;
    isGone = true;
    update();
    if (!manager[DEPARTED]) return;
    Object.assign(manager[DEPARTED], (await manager.get_state({ drop_defaults: true })).state);
  }

  const stops = ["starting", "restarting", "autorestarting", "dead"];
  const listeners = [
    [kernel?.statusChanged, (_, status) => stops.includes(status) && depart()],
    [kernel?.disposed, depart],
    [kernel?.connectionStatusChanged, update],
  ];
  for (const [signal, listener] of listeners) signal?.connect(listener);
  update();
  return () => {
    for (const [signal, listener] of listeners) signal?.disconnect(listener);
  };
}

function render({ model, el }) {
  el.classList.add("coursekit-notice");
  el.role = "status";
  const write = () => {
    el.textContent = model.get("notice");
  };
  model.on("change:notice", write);
  write();
}

export default { initialize, render };
