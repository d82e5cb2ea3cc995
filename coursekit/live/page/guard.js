// Switches widgets off when their kernel is gone, which a kernel that has stopped cannot do.

import { saveAsStills } from "./stills.js";

const GONE =
  "Switched off: the kernel that ran this cell has stopped. To bring it back, click the cell " +
  "and choose Kernel → Restart Kernel and Run up to Selected Cell.";
const UNREACHABLE =
  "Switched off until Jupyter answers again. If you have stopped it, start it and reload the page.";

function family(widget) {
  return [widget, ...(widget.get("children") ?? []).flatMap(family)];
}

async function initialize({ model }) {
  const manager = model.widget_manager;
  const find = (name) => manager.get_model(model.get(name).replace("IPY_MODEL_", ""));
  const [box, link] = await Promise.all([find("box"), find("link")]);
  const { kernel, context } = manager;
  if (context?.model) saveAsStills(manager, box, link);
  let isGone = !link.comm_live;

  function update() {
    const isReachable = (kernel?.connectionStatus ?? "connected") === "connected";
    const notice = isGone ? GONE : isReachable ? "" : UNREACHABLE;
    for (const widget of [...family(box), link]) {
      if (isGone) widget.comm_live = false;
      if (widget.has("disabled")) widget.set_state({ disabled: Boolean(notice) });
    }
    model.set("notice", notice);
  }

  function depart() {
    isGone = true;
    update();
  }

  const stops = ["starting", "restarting", "autorestarting", "dead"];
  const listeners = [
    [kernel?.statusChanged, (_, status) => stops.includes(status) && depart()],
    [kernel?.disposed, depart],
    [kernel?.connectionStatusChanged, update],
    // The kernel is told which frame was saved, so that a reloaded page opens on that one.
    [context?.saveState, (_, stage) => stage === "started" && link.save_changes()],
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
