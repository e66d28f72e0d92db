// Tracks requests that are slow to be answered. No request has a time limit, because an audit or an
// import can take minutes. Instead, the status line says that the page is waiting, and lets the
// user stop.

import { engine } from "./engine.js";
import { changed } from "./state.js";

const OVERDUE_AFTER_MS = 4000;

/** @type {{ overdue: Set<AbortController> }} */
export const slowRequests = { overdue: new Set() };

export function stopWaiting() {
  for (const request of slowRequests.overdue) request.abort();
}

/**
 * Make a request and return its result, or null if the user stops waiting for it.
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Answer>} request
 * @returns {Promise<Answer | null>}
 */
export async function waitFor(request) {
  const controller = new AbortController();
  /** @type {Promise<null>} */
  const stopped = new Promise((resolve) => (controller.signal.onabort = () => resolve(null)));
  const timer = setInterval(() => {
    // A request is not overdue while the engine starts, which has its own progress bar.
    if (engine.starting) return;
    slowRequests.overdue.add(controller);
    changed(slowRequests);
  }, OVERDUE_AFTER_MS);
  try {
    return await Promise.race([stopped, request(controller.signal)]);
  } finally {
    clearInterval(timer);
    if (slowRequests.overdue.delete(controller)) changed(slowRequests);
  }
}
