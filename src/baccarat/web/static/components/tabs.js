// Builds a row of links that look like tabs, such as Learn's lessons or the Lab's tools.

import { h } from "../lib/dom.js";

/**
 * Build a link for each of `parts`, and mark the current one.
 * @param {string} label
 * @param {{ link: string, title: string }[]} parts
 * @param {number} current The index of the part that is shown.
 */
export function tabs(label, parts, current) {
  const links = parts.map(({ link, title }, i) =>
    h("a", { href: `#/${link}`, "aria-current": i === current ? "page" : null }, title),
  );
  return h("nav", { class: "tabs", "aria-label": label }, links);
}
