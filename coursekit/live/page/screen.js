// The player in a notebook: its controls are ipywidgets, and its frames come from the kernel.
// view.py is the other end.

import { loaded, player } from "./player.js";

function dataUrl(jpeg) {
  return new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
    reader.readAsDataURL(new Blob([jpeg], { type: "image/jpeg" }));
  });
}

/** The notch that was typed, or the one nearest to a typed number; -1 for anything else. */
function typedNotch(typed, labels, numbers) {
  const text = typed.trim().toLowerCase();
  const exact = labels.findIndex((label) => label.toLowerCase() === text);
  const digits = text.replace("−", "-").replace(/\s|[%°]$/g, "");
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.|$)/.test(digits);
  const number = Number(digits.replaceAll(",", isGrouped ? "" : ".") || NaN);
  if (exact >= 0 || !Number.isFinite(number)) return exact;
  const known = numbers.filter((value) => value !== null);
  const target = Math.min(Math.max(number, Math.min(...known)), Math.max(...known));
  const distances = numbers.map((value) => (value === null ? Infinity : Math.abs(value - target)));
  return known.length ? distances.indexOf(Math.min(...distances)) : -1;
}

/** The arrow keys move a slider only while its handle has the focus. */
function focusHandle(partOfSlider) {
  partOfSlider.closest(".widget-slider").querySelector(".noUi-handle").focus();
}

async function render({ model, el }) {
  const find = (id) => id && model.widget_manager.get_model(id.replace("IPY_MODEL_", ""));
  const link = await find(model.get("link"));
  const controls = await Promise.all(
    model.get("controls").map(async (about) => ({
      ...about,
      widget: await find(about.widget),
      button: await find(about.button),
    })),
  );
  const setting = () =>
    controls.map(({ widget, trait }) => {
      const value = widget.get(trait);
      return typeof value === "boolean" ? Number(value) : value;
    });

  function go(i, notch) {
    controls[i].widget.set("index", notch);
    controls[i].widget.save_changes();
  }

  let seen = 0;
  const screen = player(el, await loaded(link.get("shown")), {
    controls,
    picture: link.get("picture"),
    setting,
    go,
    isOff: () => link.get("disabled"),
    request: (now, wishes) => link.send({ now, wishes, seen }),
    showing: (frame) => link.set("shown", frame),
    playing: (i, isPlaying) =>
      controls[i].button.set_state(
        isPlaying ? { icon: "pause", tooltip: "Pause" } : { icon: "play", tooltip: "Play" },
      ),
  });

  async function receive({ batch, frames, slow, done }, jpegs) {
    const entries = await Promise.all(
      frames.map(async (frame, i) => loaded({ ...frame, src: await dataUrl(jpegs[i]) })),
    );
    if (link.get("disabled")) return;
    seen = Math.max(seen, batch);
    screen.receive(entries, { slow, done });
  }

  function switched() {
    screen.pause();
    if (!link.get("disabled")) return screen.ask();
    // The frame that was on its way will never come, so the controls go back to the picture.
    for (const [i, value] of screen.shownSetting().entries()) {
      const { widget, trait } = controls[i];
      if (value === setting()[i]) continue;
      widget.set_state({ [trait]: typeof widget.get(trait) === "boolean" ? !!value : value });
    }
  }

  /** The controls are other widgets, beside this one, so their events are caught as they bubble. */
  function listen(lab) {
    const on = (type, selector, act) =>
      lab.addEventListener(type, (event) => {
        const i = controls.findIndex((_, n) => event.target.closest(`.coursekit-control-${n}`));
        if (i >= 0 && event.target.closest(selector)) act(i, event);
      });
    for (const type of ["pointerover", "focusin"]) on(type, "*", screen.approached);
    on("click", "button", screen.playOrPause);
    on("click", ".slider-container", (_, { target }) => focusHandle(target));
    on("focusin", ".noUi-handle, .widget-readout", screen.pause);
    on("focusin", ".widget-readout", (_, { target }) => getSelection().selectAllChildren(target));
    on("keydown", ".widget-readout", (_, event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Escape") event.target.textContent = "";
      focusHandle(event.target);
    });
    on("focusout", ".widget-readout", (i, { target }) => {
      const control = controls[i];
      const labels = control.widget.get("_options_labels");
      const notch = typedNotch(target.textContent, labels, control.numbers);
      if (notch >= 0) go(i, notch);
      target.textContent = labels[control.widget.get("index")];
      getSelection().removeAllRanges();
    });
  }

  let lab;
  const watcher = new IntersectionObserver((changes) =>
    screen.inView(changes.at(-1).isIntersecting)
  );
  // A widget is rendered before it is put in the page, and has no neighbors until then.
  const arrival = new IntersectionObserver(() => {
    lab = el.closest(".coursekit-lab");
    if (!lab) return;
    arrival.disconnect();
    listen(lab);
    watcher.observe(lab);
  }, { rootMargin: "100%" });
  arrival.observe(el);

  const owner = {};
  for (const [i, { widget, trait }] of controls.entries()) {
    const direction = () => Math.sign(widget.get(trait) - widget.previous(trait)) || 0;
    widget.on(`change:${trait}`, () => screen.moved(i, direction()), owner);
  }
  link.on("msg:custom", receive, owner);
  link.on("change:disabled", switched, owner);
  if (link.get("disabled") || el.ariaBusy === "true") switched();

  return () => {
    screen.close();
    for (const observer of [arrival, watcher]) observer.disconnect();
    for (const source of [link, ...controls.map(({ widget }) => widget)]) {
      source.off(null, null, owner);
    }
  };
}

export default { render };
