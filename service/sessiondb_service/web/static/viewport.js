// What the reader can see.

// Below the bars that stay at the top.
export function topEdge() {
  const bars = [...document.querySelectorAll(".top, .pinned")];
  const stuck = bars.filter((bar) => getComputedStyle(bar).position === "sticky");
  return Math.max(0, ...stuck.map((bar) => bar.getBoundingClientRect().bottom));
}

// What j and k move among.
export function allStops() {
  return [...document.querySelectorAll("[data-stop]")].map((stop) => stop.querySelector(".line > a") ?? stop);
}

export function isInView(element) {
  const box = element.getBoundingClientRect();
  return box.bottom > topEdge() && box.top < innerHeight;
}

// The first message in view and where it is, which outlasts changes further up the page.
export function readingPlace() {
  const edge = topEdge();
  const entries = [...document.querySelectorAll("[data-position]")];
  const first = entries.find((entry) => entry.getBoundingClientRect().bottom > edge);
  return { id: scrollY ? first?.id : null, top: first?.getBoundingClientRect().top, scrollY };
}

export function returnTo(place) {
  const entry = place.id && document.getElementById(place.id);
  const distance = entry ? entry.getBoundingClientRect().top - place.top : place.scrollY - scrollY;
  // Even scrolling by nothing would stop a scroll that is under way.
  if (Math.abs(distance) >= 1) scrollBy(0, distance);
}
