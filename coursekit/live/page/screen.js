// A lab's picture and caption. A trip to the kernel takes several screen refreshes, so the page
// holds frames, shows them as the controls move, and asks ahead for those that it lacks.
//
// A setting is a list with one notch, or text, for each control. A frame is a setting with its
// picture and caption, and is only ever shown or replaced whole. view.py is the other end.

const MOST_BYTES = 30e6;
const MOST_AHEAD = 400;
const ASK_EVERY_MS = 50;
const REST_MS = 250;

const keyOf = JSON.stringify;

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** The frame with its picture loaded, so that it can go on the page in no time. */
function loaded(frame) {
  return new Promise((done) => {
    const image = Object.assign(new Image(), { src: frame.src, className: "coursekit-picture" });
    image.onload = () => done({ frame, image });
  });
}

function dataUrl(jpeg) {
  return new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
    reader.readAsDataURL(new Blob([jpeg], { type: "image/jpeg" }));
  });
}

/** The settings that one control can reach: the active control's first, nearest first. */
function around(now, controls, active, heading) {
  const reachable = controls.flatMap(({ notches }, i) =>
    Array.from({ length: notches }, (_, notch) => {
      const away = notch - now[i];
      const rank = i === active ? (away * heading < 0 ? 4 : 1) : MOST_AHEAD;
      return { i, notch, cost: rank * Math.abs(away) };
    })
  );
  return reachable
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST_AHEAD)
    .map(({ i, notch }) => now.with(i, notch));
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

  el.classList.add("coursekit-screen");
  const stage = element("div", "coursekit-stage", el);
  const words = element("div", "coursekit-words", el);
  const caption = element("div", "coursekit-caption", words);
  const credit = element("div", "coursekit-credit", words);
  caption.ariaLive = "polite";

  const held = new Map();
  const first = await loaded(link.get("shown"));
  held.set(keyOf(first.frame.setting), first);
  let shown, playing, askTimer, restTimer;
  let [active, heading, seen] = [0, 0, 0];
  let [isOnScreen, isAtRest, isSlow, isAskDue] = [false, true, false, false];

  function show(entry = held.get(keyOf(setting())) ?? shown) {
    if (entry !== shown) {
      shown = entry;
      stage.replaceChildren(Object.assign(entry.image, model.get("picture")));
      caption.textContent = entry.frame.caption;
      credit.textContent = entry.frame.credit;
      link.set_state({ shown: entry.frame }); // saved with the notebook, not sent to the kernel
    }
    el.ariaBusy = keyOf(shown.frame.setting) !== keyOf(setting());
  }

  /** Drop frames beyond the memory limit, the least wanted first, and list those still to get. */
  function wishes(now) {
    const wanted = [now, ...around(now, controls, active, isAtRest ? 0 : heading)];
    const ranked = new Set([...wanted.map((one) => keyOf(one)), ...[...held.keys()].reverse()]);
    let [bytes, usual] = [0, 0];
    for (const key of ranked) {
      const size = 2 * (held.get(key)?.frame.src.length ?? 0); // the text, and the file it spells
      usual = size || usual;
      bytes += usual;
      if (bytes > MOST_BYTES && key !== keyOf(now)) {
        held.delete(key);
        ranked.delete(key);
      }
    }
    const isNear = (one) => isAtRest || one[active] !== now[active];
    const list = wanted
      .filter((one) => ranked.has(keyOf(one)) && !held.has(keyOf(one)))
      .filter((one) => one === now || (isOnScreen && !isSlow && isNear(one)))
      .map((one) => ({ setting: one, density: 0 }));
    const density = devicePixelRatio > 1 ? 2 : 1;
    if (isOnScreen && isAtRest && held.get(keyOf(now))?.frame.density < density) {
      list.unshift({ setting: now, density });
    }
    return list;
  }

  function ask() {
    isAskDue = Boolean(askTimer);
    if (isAskDue || link.get("disabled")) return;
    const now = setting();
    link.send({ now, wishes: wishes(now), seen });
    askTimer = setTimeout(() => {
      askTimer = null;
      if (isAskDue) ask();
    }, ASK_EVERY_MS);
  }

  async function receive({ batch, frames, slow, done }, jpegs) {
    const entries = await Promise.all(
      frames.map(async (frame, i) => loaded({ ...frame, src: await dataUrl(jpegs[i]) })),
    );
    if (link.get("disabled")) return;
    [seen, isSlow] = [Math.max(seen, batch), slow];
    for (const entry of entries) {
      const key = keyOf(entry.frame.setting);
      if (!(held.get(key)?.frame.density >= entry.frame.density)) held.set(key, entry);
      // Where the kernel cannot keep up with a drag, it can at least follow behind.
      if (entry.frame.current && !held.has(keyOf(setting()))) show(entry);
    }
    show();
    if (done && wishes(setting()).length) ask();
  }

  function moved(i) {
    const { widget, trait } = controls[i];
    [active, isAtRest] = [i, false];
    heading = Math.sign(widget.get(trait) - widget.previous(trait)) || 0;
    show();
    ask();
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      isAtRest = true;
      ask();
    }, REST_MS);
  }

  function go({ widget }, notch) {
    widget.set("index", notch);
    widget.save_changes();
  }

  function pause() {
    clearInterval(playing?.timer);
    playing?.control.button.set_state({ icon: "play", tooltip: "Play" });
    playing = null;
  }

  function play(control) {
    const notch = () => control.widget.get("index");
    const isAtEnd = () => notch() === control.notches - 1;
    if (isAtEnd()) go(control, 0);
    control.button.set_state({ icon: "pause", tooltip: "Pause" });
    const step = () => {
      if (isAtEnd()) pause();
      else if (held.has(keyOf(setting()))) go(control, notch() + 1);
    };
    playing = { control, timer: setInterval(step, Math.min(700, 7000 / control.notches)) };
  }

  function switched() {
    pause();
    if (!link.get("disabled")) return ask();
    // The frame that was on its way will never come, so the controls go back to the picture.
    for (const [i, value] of shown.frame.setting.entries()) {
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
        if (i >= 0 && event.target.closest(selector)) act(controls[i], event, i);
      });
    for (const type of ["pointerover", "focusin"]) {
      on(type, "*", (_control, _event, i) => {
        if (i === active || playing) return;
        active = i;
        ask();
      });
    }
    on("click", "button", (control) => {
      const wasPlaying = playing?.control === control;
      pause();
      if (!wasPlaying) play(control);
    });
    on("focusin", ".noUi-handle, .widget-readout", (control) => {
      if (playing?.control === control) pause();
    });
    on("focusin", ".widget-readout", (_, { target }) => getSelection().selectAllChildren(target));
    on("keydown", ".widget-readout", (_, event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Escape") event.target.textContent = "";
      event.target.parentNode.querySelector(".noUi-handle").focus();
    });
    on("focusout", ".widget-readout", (control, { target }) => {
      const labels = control.widget.get("_options_labels");
      const notch = typedNotch(target.textContent, labels, control.numbers);
      if (notch >= 0) go(control, notch);
      target.textContent = labels[control.widget.get("index")];
      getSelection().removeAllRanges();
    });
  }

  let lab;
  const watcher = new IntersectionObserver((changes) => {
    isOnScreen = changes.at(-1).isIntersecting;
    if (!isOnScreen) pause();
    ask();
  });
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
    widget.on(`change:${trait}`, () => moved(i), owner);
  }
  link.on("msg:custom", receive, owner);
  link.on("change:disabled", switched, owner);
  show(first);
  if (link.get("disabled") || el.ariaBusy === "true") switched();

  return () => {
    pause();
    for (const timer of [askTimer, restTimer]) clearTimeout(timer);
    for (const observer of [arrival, watcher]) observer.disconnect();
    for (const source of [link, ...controls.map(({ widget }) => widget)]) {
      source.off(null, null, owner);
    }
  };
}

export default { render };
