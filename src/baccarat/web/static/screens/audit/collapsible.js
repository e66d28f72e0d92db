// A panel that stays open or shut however often it is drawn.

import { h } from "../../lib/dom.js";

/** @import { Audit } from "./audit-state.js" */

/**
 * @param {Audit} audit
 * @param {keyof Audit["unfolded"]} key
 * @param {Child | Child[]} title
 * @param {...Child} children
 */
export function collapsible({ unfolded }, key, title, ...children) {
  // The toggle event comes late, when the panel may have been drawn again already.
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
