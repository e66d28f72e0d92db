// The live region.

import { byId, h } from "./dom.js";

/** Tell a screen reader. @param {...string} sentences */
export function announce(...sentences) {
  // Added to the last few, so that quick cards queue up and do not cut each other off.
  const log = byId("announcer");
  log.append(h("p", {}, sentences.join(" ")));
  if (log.childElementCount > 6) log.firstElementChild?.remove();
}
