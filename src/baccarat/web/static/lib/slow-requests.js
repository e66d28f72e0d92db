// Requests that are slow to be answered. None has a time limit, since an audit or an import may
// rightly take minutes. The page says that it is waiting, and the user may stop it.

import { engine } from "./engine.js";
import { changed } from "./state.js";

const OVERDUE_AFTER_MS = 4000;

/** @type {{ overdue: Set<AbortController> }} */
export const slowRequests = { overdue: new Set() };

export function stopWaiting() {
  for (const request of slowRequests.overdue) request.abort();
}

/**
 * Gives the request's answer, or null if the user stops waiting for it.
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Answer>} request
 * @returns {Promise<Answer | null>}
 */
export async function waitFor(request) {
  const controller = new AbortController();
  /** @type {Promise<null>} */
  const stopped = new Promise((resolve) => (controller.signal.onabort = () => resolve(null)));
  const timer = setInterval(() => {
    // The engine's start has a progress bar of its own.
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
