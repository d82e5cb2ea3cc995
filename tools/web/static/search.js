// Searches the sections and the glossary's terms that search.py lists.

import MiniSearch from "./runtime/minisearch.js";

const MOST_RESULTS = 30;
const SNIPPET = 260; // characters
const QUESTION = /^(what|how|why|when)( (is|are|do|does|to|an?|the|i))+ /i;
const WORD = /[\p{L}\p{N}]+/gu;

/** One form for F₁ and f1, for regularise and regularize, and for a word and its plural. */
function plain(word) {
  return word.normalize("NFKC").toLowerCase()
    .replace(/(?<=...[iy])s(?=ation|e[dsr]?$|ing$)/, "z")
    .replace(/(?<=...)our/, "or")
    .replace(/(?<=..[^s])s$/, "");
}

const tokenize = (text) => text.match(WORD) ?? [];
const joined = (text) => tokenize(text).map(plain).join("");

function found(places, query) {
  const index = new MiniSearch({
    fields: ["names", "heading", "paragraphs", "code"],
    tokenize,
    processTerm: plain,
  });
  index.addAll(places.map((place, id) => ({ ...place, id })));
  const options = { combineWith: "AND", boost: { names: 4, heading: 4, code: 0.3 } };
  let hits = index.search(query, options);
  if (!hits.length) hits = index.search(query, { ...options, prefix: true, fuzzy: 0.2 });
  const isTheTerm = (place) => place.names?.some((name) => joined(name) === joined(query));
  const terms = tokenize(query).map(plain);
  const ranked = [
    ...places.filter(isTheTerm).map((place) => ({ ...place, terms })),
    ...hits.map(({ id, terms }) => ({ ...places[id], terms })),
  ];
  return ranked.filter((one, i) => i === ranked.findIndex((o) => o.address === one.address));
}

/** Part of the paragraph that has the most of the words, with those words marked. */
function snippet({ paragraphs, terms }) {
  const matches = (text) =>
    [...text.matchAll(WORD)].filter(([word]) => terms.includes(plain(word)));
  const count = (text) => new Set(matches(text).map(([word]) => plain(word))).size;
  const best = paragraphs.reduce((a, b) => count(b) > count(a) ? b : a, paragraphs[0] ?? "");
  const start = best.lastIndexOf(" ", (matches(best)[0]?.index ?? 0) - SNIPPET / 2) + 1;
  const end = `${best} `.indexOf(" ", Math.min(start + SNIPPET, best.length));
  const text = `${start ? "… " : ""}${best.slice(start, end)}${end < best.length ? " …" : ""}`;
  return text.split(/([\p{L}\p{N}]+)/u).map((part) =>
    terms.includes(plain(part)) ? element("mark", {}, part) : part
  );
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function item(place) {
  const title = place.heading === place.page ? place.page : `${place.page} › ${place.heading}`;
  const context = element("p", { className: "context" }, ...snippet(place));
  return element("li", {}, element("a", { href: place.address }, title), context);
}

const query = new URLSearchParams(location.search).get("q")?.trim();
if (query) {
  for (const box of document.querySelectorAll("input[name=q]")) box.value = query;
  const places = await (await fetch("search.json")).json();
  const results = found(places, query.replace(QUESTION, "")).slice(0, MOST_RESULTS);
  const none = "Nothing was found. Try fewer words, or look in the glossary.";
  document.getElementById("search-results").append(
    results.length ? element("ul", { className: "search" }, ...results.map(item)) : none,
  );
}
