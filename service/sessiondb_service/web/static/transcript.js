// A transcript that grows while it is read. It stays where it is, unless the reader has chosen to
// follow it, and a notice leads to the first message that has not been seen.

import { patch } from "./patch.js";
import { left } from "./place.js";
import { isInView } from "./viewport.js";

const shown = document.getElementById("transcript");
const notice = document.getElementById("unread");
const follow = document.querySelector("#follow input");
// The reader has seen the view up to this position, or it was there when the page opened.
let seen = Number(shown?.dataset.length);
// A compaction, a pop or the like has taken away what the page shows.
let isOutdated = false;

if (shown) {
  const key = `seen ${shown.dataset.view} ${shown.dataset.session}`;
  if (left) seen = Math.min(seen, Number(sessionStorage.getItem(key) ?? seen));
  addEventListener("pagehide", () => sessionStorage.setItem(key, seen));
  tellUnread();

  follow.parentElement.hidden = false;
  follow.addEventListener("change", () => follow.checked && catchUp());
  if (sessionStorage.following === shown.dataset.session) follow.checked = true;
  delete sessionStorage.following;
  for (const name of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    addEventListener(name, (event) => event.target.closest?.("#follow") || (follow.checked = false), { passive: true });
  }
  addEventListener("scroll", tellUnread, { passive: true });
  notice.addEventListener("click", (event) => {
    if (isOutdated || seen >= Number(shown.dataset.stopAt)) return;
    event.preventDefault();
    const first = entries().find((entry) => Number(entry.dataset.position) >= seen);
    (first ?? end()).scrollIntoView();
    tellUnread();
  });
}

// "The latest messages" would be others at the next look, or after going away and coming back.
export function pinAddress() {
  if (!shown) return;
  const address = new URL(location);
  if (shown.dataset.first) {
    if (shown.dataset.stopAt !== shown.dataset.length) return;
    address.searchParams.set("from", shown.dataset.first);
  } else {
    address.searchParams.set("start", 0);
  }
  if (shown.dataset.view === "log") address.searchParams.set("view", "log");
  if (address.href !== location.href) history.replaceState(null, "", address);
}

export function drawTranscript(fresh, keepPlace) {
  const { view, first } = shown.dataset;
  const visible = entries().filter(isInView);
  const isGone = visible.length > 1 && !fresh.querySelector(`#${visible[0].id}`);
  isOutdated = Boolean(first) && (fresh.dataset.view !== view || fresh.dataset.first !== first || isGone);
  if (!isOutdated) {
    patch(shown, fresh);
    seen = Math.min(seen, Number(shown.dataset.length));
    pinAddress();
  }
  keepPlace();
  if (follow.checked) catchUp();
  tellUnread();
}

function catchUp() {
  if (isOutdated || shown.dataset.stopAt !== shown.dataset.length) {
    sessionStorage.following = shown.dataset.session;
    location.replace(addressOf({}, "end"));
  } else {
    end().scrollIntoView({ block: "nearest" });
  }
}

function tellUnread() {
  const length = Number(shown.dataset.length);
  if (seen < length) {
    const next = entries().find((entry) => !isReached(entry));
    // A result that arrives for a call is shown in the call's fold, and has no entry.
    const reached = next ? next.dataset.position : isReached(end()) ? shown.dataset.stopAt : 0;
    seen = Math.max(seen, Number(reached));
  }
  const count = length - seen;
  const news = count > 0 ? `${count.toLocaleString("en")} new message${count > 1 ? "s" : ""} ↓` : "";
  const words = isOutdated ? "These messages were compacted or removed. Show the transcript as it is now" : news;
  if (notice.textContent !== words) notice.textContent = words;
  notice.href = addressOf(isOutdated ? {} : { start: seen }, "transcript");
}

// A message that only peeps over the bottom of the screen is not.
function isReached(element) {
  const box = element.getBoundingClientRect();
  return box.bottom <= innerHeight + 1 || box.top < innerHeight / 2;
}

function addressOf(place, fragment) {
  const id = new URL(location).searchParams.get("id");
  return `?${new URLSearchParams({ id, view: shown.dataset.view, ...place })}#${fragment}`;
}

function entries() {
  return [...shown.querySelectorAll("[data-position]")];
}

function end() {
  return document.getElementById("end");
}
