const listenersOf = new WeakMap<AbortSignal, Set<() => void>>();

/** Returns what undoes it. Calls share one listener on a signal, as Node warns of more than ten. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const listeners = listenersOf.get(signal) ?? new Set();
  signal.addEventListener("abort", tellAll);
  listenersOf.set(signal, listeners.add(listener));
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) signal.removeEventListener("abort", tellAll);
  };
}

function tellAll(this: AbortSignal): void {
  for (const listener of listenersOf.get(this)!) listener();
}
