// Requests that are slow to be answered. None has a time limit, since an audit or an import may
// rightly take minutes. The page says that it is waiting, and the user may stop it.

import { engine } from "./engine.js";
import { changed } from "./state.js";

const OVERDUE_AFTER_MS = 4000;

/** @type {{ overdue: Set<AbortController> }} */
export const waiting = { overdue: new Set() };

export function stopWaiting() {
  for (const request of waiting.overdue) request.abort();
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
    waiting.overdue.add(controller);
    changed(waiting);
  }, OVERDUE_AFTER_MS);
  try {
    return await Promise.race([stopped, request(controller.signal)]);
  } finally {
    clearInterval(timer);
    if (waiting.overdue.delete(controller)) changed(waiting);
  }
}
