// Where a page opens: at the place that was left, with its folds, or else at a search's match.

import { allStops, readingPlace, returnTo } from "./viewport.js";

const NEIGHBOURS = 8;
const NEAR_PIXELS = 60;

const folds = () => document.querySelectorAll("details[id]");
const key = () => location.pathname + location.search;
const session = document.getElementById("transcript")?.dataset.session;

const isBack = ["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type);
// Set if the reader has come back to this page.
export const left = (isBack || sessionStorage.returningTo === key()) && JSON.parse(sessionStorage.getItem(key()));
delete sessionStorage.returningTo;

if (left) {
  for (const fold of folds()) fold.open = left.folds[fold.id] ?? fold.open;
  allStops()[left.focus]?.focus({ preventScroll: true });
  land(() => returnTo(left.place));
} else if (document.querySelector(".found mark, .whole mark")) {
  land(() => bestMatch().scrollIntoView({ block: "center" }));
}

addEventListener("pagehide", () => {
  const state = {
    folds: Object.fromEntries([...folds()].map((fold) => [fold.id, fold.open])),
    focus: allStops().indexOf(document.activeElement),
    place: readingPlace(),
  };
  sessionStorage.setItem(key(), JSON.stringify(state));
  if (session) sessionStorage.setItem(`transcript ${session}`, key());
});

// The page's own links back to a transcript do as the browser's Back does.
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-back-to]");
  const address = link && sessionStorage.getItem(`transcript ${link.dataset.backTo}`);
  if (address) link.href = sessionStorage.returningTo = address;
});

// Again once the page has loaded, as the browser scrolls to the address's fragment until then.
function land(scroll) {
  scroll();
  addEventListener("load", () => requestAnimationFrame(scroll));
}

// The one with the most different words around it.
function bestMatch() {
  const marks = [...document.querySelectorAll(".found mark, .whole mark")];
  const tops = marks.map((mark) => mark.getBoundingClientRect().top);
  const variety = marks.map((_, index) => {
    const near = marks.slice(index, index + NEIGHBOURS).filter((_, n) => tops[index + n] - tops[index] < NEAR_PIXELS);
    return new Set(near.map((mark) => mark.textContent.toLowerCase())).size;
  });
  return marks[variety.indexOf(Math.max(...variety))];
}
