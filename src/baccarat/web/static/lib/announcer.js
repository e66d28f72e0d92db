// Sends text to screen readers through the page's ARIA live region.

import { byId, h } from "./dom.js";

const MAX_MESSAGES = 6;

/**
 * Have a screen reader read the sentences aloud.
 * @param {...string} sentences
 */
export function announce(...sentences) {
  // Append instead of replacing, so that messages in quick succession do not cut each other off.
  const log = byId("announcer");
  log.append(h("p", {}, sentences.filter(Boolean).join(" ")));
  if (log.childElementCount > MAX_MESSAGES) log.firstElementChild?.remove();
}
