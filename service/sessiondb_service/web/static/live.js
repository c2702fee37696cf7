// Keeps the parts marked data-live up to date. The page asks for itself again with its feed cursor,
// and the server answers 204 unless something has happened since.

import { patch } from "./patch.js";
import { drawTranscript, pinAddress } from "./transcript.js";
import { readingPlace, returnTo } from "./viewport.js";

const LOOK_MS = 1000;
// Growing old or going stale is no event.
const REDRAW_MS = 10000;

const button = document.getElementById("updates");
const trouble = document.getElementById("trouble");
let cursor = document.body.dataset.cursor;
let drawnAt = Date.now();
let isPaused = false;

button.hidden = false;
button.addEventListener("click", () => {
  isPaused = !isPaused;
  report(isPaused ? "paused" : "live");
});
report("live");
pinAddress();
setTimeout(keepLooking, LOOK_MS);

async function keepLooking() {
  const start = Date.now();
  if (!isPaused && !document.hidden) {
    const problem = await look().catch(
      () => "sessiondb ui is not answering. If it was restarted, open the new address that it printed.",
    );
    if (!isPaused) report(problem ? "offline" : "live", problem);
  }
  // A page that is slow to build is asked for less often.
  setTimeout(keepLooking, Math.min(REDRAW_MS, Math.max(LOOK_MS, 4 * (Date.now() - start))));
}

// Returns what went wrong, if anything did.
async function look() {
  const isDue = Date.now() - drawnAt > REDRAW_MS;
  const response = await fetch(location.href, { headers: isDue ? {} : { "Feed-Cursor": cursor } });
  const text = await response.text();
  if (response.status !== 204) {
    const fresh = new DOMParser().parseFromString(text, "text/html");
    if (!response.ok) {
      drawnAt = 0;
      return fresh.querySelector("main p")?.textContent ?? text;
    }
    if (isPaused) return;
    drawnAt = Date.now();
    draw(fresh);
  }
  cursor = response.headers.get("Feed-Cursor");
}

function draw(page) {
  const place = readingPlace();
  const transcript = page.getElementById("transcript");
  for (const part of page.querySelectorAll("[data-live]")) {
    if (part !== transcript) patch(document.getElementById(part.id), part);
  }
  if (transcript) drawTranscript(transcript, () => returnTo(place));
}

function report(state, words = "") {
  button.dataset.state = button.textContent = state;
  if (trouble.textContent !== words) trouble.textContent = words;
}
