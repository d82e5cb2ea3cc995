// Sphinx finds the pages, and lists equals by name: week 10 before week 1, which teaches the idea.

/* global Scorer, Search */

if (typeof Search !== "undefined") {
  const course = [...document.querySelectorAll(".bd-sidenav a")].map((a) => a.getAttribute("href"));
  const phrase = new URLSearchParams(location.search).get("q")?.trim().toLowerCase();
  const { alltitles, docnames } = Search._index;
  const withHeading = Object.entries(alltitles)
    .filter(([heading]) => heading.toLowerCase().includes(phrase))
    .flatMap(([, places]) => places.map(([page]) => docnames[page]));

  Scorer.title = Scorer.partialTitle = Scorer.term; // one word of a phrase in a heading means little
  Scorer.score = ([page, , anchor, , score]) => {
    const place = course.indexOf(`${page}.html`);
    const lateness = (place < 0 ? course.length : place) - (anchor ? 0.5 : 0);
    return (withHeading.includes(page) ? 100 : score) - lateness / 100;
  };

  const { htmlToText } = Search;
  Search.htmlToText = (html, anchor) => htmlToText(html, anchor || "article");
}
