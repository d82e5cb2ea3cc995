// A lab's picture and caption. Getting a frame takes several screen refreshes, so the player holds
// frames, shows them as the controls move, and asks ahead for those that it lacks.
//
// A setting is a list with one notch, or text, for each control. A frame is a setting with its
// picture and caption, and is only ever shown or replaced whole. The player knows neither what the
// controls are made of nor where frames come from: a notebook and the web edition each supply that.

const MOST_BYTES = 30e6;
const MOST_AHEAD = 400;
const ASK_EVERY_MS = 50;
const REST_MS = 250;

const keyOf = JSON.stringify;

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** The frame with its picture loaded, so that it can go on the page in no time. */
export function loaded(frame) {
  return new Promise((done, failed) => {
    const image = Object.assign(new Image(), { src: frame.src, className: "coursekit-picture" });
    image.onload = () => done({ frame, image });
    image.onerror = failed;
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

/**
 * Fill `el` with a screen that opens on `first`, a loaded frame. The host has:
 *
 *   controls            each with its number of `notches`
 *   picture             attributes for every image
 *   setting(), go(i, notch)   to read and to move the controls
 *   isOff()             whether frames have stopped coming for good
 *   request(now, wishes)      replaces the last request; the answer goes to `receive`
 *   showing(frame), playing(i, isPlaying)   to hear of changes
 */
export function player(el, first, host) {
  const { controls, setting } = host;
  el.classList.add("coursekit-screen");
  const stage = element("div", "coursekit-stage", el);
  const words = element("div", "coursekit-words", el);
  const caption = element("div", "coursekit-caption", words);
  const credit = element("div", "coursekit-credit", words);
  caption.ariaLive = "polite";

  const held = new Map([[keyOf(first.frame.setting), first]]);
  let shown, playing, askTimer, restTimer;
  let [active, heading] = [0, 0];
  let [isOnScreen, isAtRest, isSlow, isAskDue] = [false, true, false, false];

  function show(entry = held.get(keyOf(setting())) ?? shown) {
    if (entry !== shown) {
      shown = entry;
      stage.replaceChildren(Object.assign(entry.image, host.picture));
      caption.textContent = entry.frame.caption;
      credit.textContent = entry.frame.credit;
      host.showing?.(entry.frame);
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
    if (isAskDue || host.isOff?.()) return;
    const now = setting();
    host.request(now, wishes(now));
    askTimer = setTimeout(() => {
      askTimer = null;
      if (isAskDue) ask();
    }, ASK_EVERY_MS);
  }

  /** Take loaded frames. A `slow` source is asked only for what is to be seen. */
  function receive(entries, { slow = false, done = false } = {}) {
    isSlow = slow;
    for (const entry of entries) {
      const key = keyOf(entry.frame.setting);
      if (!(held.get(key)?.frame.density >= entry.frame.density)) held.set(key, entry);
      // Where the source cannot keep up with a drag, it can at least follow behind.
      if (entry.frame.current && !held.has(keyOf(setting()))) show(entry);
    }
    show();
    if (done && wishes(setting()).length) ask();
  }

  function moved(i, direction) {
    [active, heading, isAtRest] = [i, direction, false];
    show();
    ask();
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      isAtRest = true;
      ask();
    }, REST_MS);
  }

  /** The pointer or the focus has reached this control, so it is likely to move next. */
  function approached(i) {
    if (i === active || playing) return;
    active = i;
    ask();
  }

  /** Stop this control playing, or whichever is. */
  function pause(i = playing?.i) {
    if (!playing || playing.i !== i) return;
    clearInterval(playing.timer);
    playing = null;
    host.playing(i, false);
  }

  function playOrPause(i) {
    const wasPlaying = playing?.i === i;
    pause();
    if (wasPlaying) return;
    const { notches } = controls[i];
    const isAtEnd = () => setting()[i] === notches - 1;
    if (isAtEnd()) host.go(i, 0);
    host.playing(i, true);
    const step = () => {
      if (isAtEnd()) pause();
      else if (held.has(keyOf(setting()))) host.go(i, setting()[i] + 1);
    };
    playing = { i, timer: setInterval(step, Math.min(700, 7000 / notches)) };
  }

  function inView(isInView) {
    isOnScreen = isInView;
    if (!isOnScreen) pause();
    ask();
  }

  function close() {
    pause();
    for (const timer of [askTimer, restTimer]) clearTimeout(timer);
  }

  show(first);
  const shownSetting = () => shown.frame.setting;
  return { approached, ask, close, inView, moved, pause, playOrPause, receive, shownSetting };
}
