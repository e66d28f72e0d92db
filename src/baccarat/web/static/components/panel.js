// Builds a box with a heading.

import { h } from "../lib/dom.js";

/**
 * Build a box that holds `children` under a heading.
 * @param {string} title
 * @param {string} kind Further CSS classes.
 * @param {...(Child | Child[])} children
 */
export function panel(title, kind, ...children) {
  return h(
    "section",
    { class: `panel ${kind}`, "aria-label": title },
    h("h2", {}, title),
    ...children,
  );
}
