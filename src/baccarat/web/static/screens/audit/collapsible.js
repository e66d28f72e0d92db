// Builds a collapsible panel that stays open or closed when it is redrawn.

import { h } from "../../lib/dom.js";

/** @import { Audit } from "./audit-state.js" */

/**
 * @param {Audit} audit
 * @param {keyof Audit["unfolded"]} key
 * @param {Child | Child[]} title
 * @param {...Child} children
 */
export function collapsible({ unfolded }, key, title, ...children) {
  // Listen for the click, because the toggle event fires later, when the panel may have been
  // redrawn.
  const onclick = () => (unfolded[key] = !details.open);
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { class: "panel", open: unfolded[key] },
    h("summary", { onclick, "data-key": key }, title),
    ...children,
  );
  return details;
}
