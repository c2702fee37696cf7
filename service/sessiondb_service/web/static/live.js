// Keeps the parts marked data-live up to date. The page asks for itself again with its feed cursor,
// and the server answers 204 unless something has happened since.

const LOOK_MS = 1000;
// Growing old or going stale is no event.
const REDRAW_MS = 10000;

const button = document.getElementById("updates");
const notice = document.getElementById("notice");
let cursor = document.body.dataset.cursor;
let drawnAt = Date.now();
let isPaused = false;
let held = null;

button.hidden = false;
button.addEventListener("click", () => {
  isPaused = !isPaused;
  report(isPaused ? "paused" : "live");
});
report("live");
setTimeout(keepLooking, LOOK_MS);

async function keepLooking() {
  const start = Date.now();
  if (!isPaused && !document.hidden) {
    const problem = await look().catch(
      () => "sessiondb ui is not answering. If it was restarted, open the new address that it printed.",
    );
    if (!isPaused) report(problem ? "offline" : "live", problem ?? (held && "New messages at the end ↓"));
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
    held = null;
    fresh.querySelectorAll("[data-live]").forEach(draw);
  } else if (held) {
    draw(held);
  }
  cursor = response.headers.get("Feed-Cursor");
}

function draw(fresh) {
  const shown = document.getElementById(fresh.id);
  const end = shown.querySelector("#end");
  const isAtEnd = end && end.getBoundingClientRect().top < innerHeight + 40;
  // The latest messages push the first ones off the page, but not from under someone reading them.
  if (shown.dataset.from && shown.dataset.from !== fresh.dataset.from && !isAtEnd) {
    held = fresh;
    return;
  }
  if (end) held = null;
  const before = shown.textContent.length;
  patch(shown, fresh);
  if (isAtEnd && shown.textContent.length !== before) end.scrollIntoView({ block: "nearest" });
}

// Changes only what differs, so that focus, selection and open folds last.
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
    else shown.removeAttribute(name);
  }

  // A child is known by its id, or else by its place among those of its kind.
  const old = keyed(shown);
  const wanted = keyed(fresh);
  for (const [key, child] of old) if (!wanted.has(key)) child.remove();
  let place = shown.firstChild;
  const focused = document.activeElement;
  for (const [key, child] of wanted) {
    const kept = old.get(key);
    if (kept) patch(kept, child);
    if (kept && kept === place) place = place.nextSibling;
    else shown.insertBefore(kept ?? child, place);
  }
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
}

function keyed(parent) {
  const children = new Map();
  const counts = new Map();
  let anchor = "";
  for (const child of parent.childNodes) {
    const kind = child.id || (child.nodeType === Node.TEXT_NODE ? `after ${anchor}` : child.nodeName);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    anchor = `${kind} ${counts.get(kind)}`;
    children.set(anchor, child);
  }
  return children;
}

function report(state, words) {
  button.dataset.state = button.textContent = state;
  if (notice.textContent !== (words ?? "")) notice.textContent = words ?? "";
}
