// The reader's work, in the browser's local storage. docs/web.md gives the form.
// Each entry has a key of its own, so that two tabs cannot undo each other's changes.

const PREFIX = "coursekit/1/";
const unsaved = new Map();

function stored() {
  try {
    return globalThis.localStorage;
  } catch {
    return null; // the reader has switched storage off
  }
}

export function read(record, key) {
  const name = `${PREFIX}${record}/${key}`;
  return unsaved.has(name) ? unsaved.get(name) : stored()?.getItem(name) ?? null;
}

/** A value of null removes the entry. Work that cannot be stored lasts as long as the page. */
export function write(record, key, value, { isWork = true } = {}) {
  const name = `${PREFIX}${record}/${key}`;
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, value);
    unsaved.delete(name);
  } catch (error) {
    if (!isWork) return;
    unsaved.set(name, value);
    warn(error.name === "QuotaExceededError" ? "is full" : "is switched off");
  }
  if (!unsaved.size) document.querySelector(".not-saved")?.remove();
}

/** {record: {key: value}} */
export function everything() {
  const records = {};
  for (const [name, value] of [...Object.entries(stored() ?? {}), ...unsaved]) {
    const [, record, key] = name.match(new RegExp(`^${PREFIX}(\\w+)/(.*)`, "s")) ?? [];
    if (record && value !== null) (records[record] ??= {})[key] = value;
  }
  return records;
}

function warn(reason) {
  if (document.querySelector(".not-saved")) return;
  document.querySelector("article").insertAdjacentHTML(
    "beforeend",
    `<p class="not-saved" role="alert">Your work is not being saved, because this browser's ` +
      `storage ${reason}. Download it before you leave this page. ` +
      `<button type="button" class="download">Download my work</button></p>`,
  );
}

export function warnIfOff() {
  if (!stored()) warn("is switched off");
}
