// "/" goes to the search box, and j and k move among rows, messages and folds.

import { allStops, isInView, topEdge } from "./viewport.js";

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") closeMenus(null);
  if (event.target.matches("input:not([type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
  } else if (event.key === "/") {
    event.preventDefault();
    document.getElementById("search").select();
  } else if (event.key === "j" || event.key === "k") {
    move(event.key === "j" ? 1 : -1);
  }
});

addEventListener("click", (event) => closeMenus(event.target.closest("summary")));

function closeMenus(clicked) {
  for (const menu of document.querySelectorAll(".menu")) if (!menu.contains(clicked)) menu.open = false;
}

// Goes on from the focus if it is in view, and otherwise from what the reader has scrolled to.
function move(step) {
  const stops = allStops();
  const current = stops.indexOf(document.activeElement);
  const edge = topEdge();
  const isBelowEdge = (stop) => stop.getBoundingClientRect().top >= edge - 1;
  let next = stops[current + step];
  if (current < 0 || !isInView(stops[current])) {
    next = step > 0 ? stops.find(isBelowEdge) : (stops.findLast((stop) => !isBelowEdge(stop)) ?? stops[0]);
  }
  next?.focus({ preventScroll: true });
  // A message that is taller than the screen is read from its top.
  next?.scrollIntoView({ block: next.offsetHeight > innerHeight - edge ? "start" : "nearest" });
}
