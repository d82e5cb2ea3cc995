// The player on a web page: its controls are plain form controls, and its frames are files.
// labs.py writes both.

import { loaded, player } from "./player.js";

const AT_ONCE = 6;
const RETRY_MS = 2000;
const SWIPE_PX = 8;
const SHARPEST = 2; // there is no sharper copy to ask for

function controlIn(box) {
  const input = box.querySelector("input, select");
  const readouts = JSON.parse(box.dataset.readouts);
  const property = { range: "value", checkbox: "checked" }[input.type] ?? "selectedIndex";
  return { box, input, readouts, notches: readouts.length, property };
}

/** Fetches the frames of the newest list of wishes, a few at a time. */
function fetcher(folder, controls, arrived, failed) {
  const onTheWay = new Set();
  let list, wishes;
  const place = (setting) =>
    setting.reduce((sum, notch, i) => sum * controls[i].notches + notch, 0);

  async function get(setting) {
    onTheWay.add(place(setting));
    try {
      list ??= fetch(`${folder}frames.json`).then((response) => response.json());
      const [file, caption] = (await list)[place(setting)];
      arrived(
        await loaded({ setting, caption, credit: "", density: SHARPEST, src: folder + file }),
      );
    } catch {
      list = null;
      failed();
    }
    onTheWay.delete(place(setting));
    next();
  }

  function next() {
    while (wishes.length && onTheWay.size < AT_ONCE) {
      const { setting } = wishes.shift();
      if (!onTheWay.has(place(setting))) get(setting);
    }
  }

  return (_now, newest) => {
    wishes = newest;
    next();
  };
}

/** A browser moves a slider at the first touch, before it knows that the finger will scroll. */
function ignoreScrolling(slider) {
  let touch = null;

  function accept() {
    const wanted = touch?.wanted;
    touch = null;
    if (wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  slider.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    touch = pointerType === "touch" ? { x, y, value: slider.value } : null;
  });
  slider.addEventListener("input", (event) => {
    if (!touch) return;
    event.stopImmediatePropagation();
    [touch.wanted, slider.value] = [slider.value, touch.value];
  });
  slider.addEventListener("pointermove", ({ x, y }) => {
    if (touch && Math.abs(x - touch.x) > Math.max(SWIPE_PX, Math.abs(y - touch.y))) accept();
  });
  slider.addEventListener("pointerup", accept); // a scroll ends with pointercancel instead
  slider.addEventListener("keydown", () => touch = null);
}

function start(lab) {
  const controls = [...lab.querySelectorAll(".control")].map(controlIn);
  const setting = () => controls.map(({ input, property }) => Number(input[property]));
  const [el, trouble] = [lab.querySelector(".screen"), lab.querySelector(".trouble")];
  const image = el.querySelector("img");
  const frame = { setting: setting(), caption: el.textContent, density: SHARPEST, src: image.src };
  let before = setting();
  let retry;

  function arrived(entry) {
    screen.receive([entry]);
    if (el.ariaBusy !== "true") trouble.textContent = "";
  }

  function failed() {
    if (el.ariaBusy !== "true") return;
    trouble.textContent = "This picture did not load. Check your connection. Trying again…";
    clearTimeout(retry);
    retry = setTimeout(screen.ask, RETRY_MS);
  }

  function moved(i) {
    const { box, input, readouts } = controls[i];
    const now = setting();
    const readout = box.querySelector(".readout");
    if (readout) readout.textContent = readouts[now[i]];
    if (input.type === "range") input.ariaValueText = readouts[now[i]];
    trouble.textContent = "";
    screen.moved(i, Math.sign(now[i] - before[i]));
    before = now;
  }

  function go(i, notch) {
    controls[i].input[controls[i].property] = notch;
    moved(i);
  }

  el.replaceChildren();
  const screen = player(el, { frame, image }, {
    controls,
    picture: Object.fromEntries(["width", "height", "alt"].map((a) => [a, image.getAttribute(a)])),
    setting,
    request: fetcher(lab.dataset.frames, controls, arrived, failed),
    go,
    playing(i, isPlaying) {
      controls[i].box.querySelector("button").ariaPressed = isPlaying;
    },
  });

  for (const [i, { box, input }] of controls.entries()) {
    if (input.type === "range") ignoreScrolling(input);
    input.addEventListener("input", () => {
      screen.pause(i);
      moved(i);
    });
    for (const type of ["pointerover", "focusin"]) {
      box.addEventListener(type, () => screen.approached(i));
    }
    box.querySelector("button")?.addEventListener("click", () => screen.playOrPause(i));
  }
  lab.querySelector(".reset").addEventListener("click", () => {
    screen.pause();
    frame.setting.forEach((notch, i) => go(i, notch));
  });
  new IntersectionObserver((changes) => screen.inView(changes.at(-1).isIntersecting), {
    rootMargin: "50%",
  }).observe(lab);
}

document.querySelectorAll(".coursekit-lab").forEach(start);
