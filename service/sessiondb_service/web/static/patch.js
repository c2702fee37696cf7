// Changes only what differs, so that focus, selection and open folds last.
export function patch(shown, fresh) {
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
