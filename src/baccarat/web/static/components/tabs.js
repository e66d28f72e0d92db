// Links between the parts of a section.

import { h } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {{ link: string, title: string }[]} parts
 * @param {number} current
 */
export function tabs(label, parts, current) {
  const links = parts.map(({ link, title }, i) =>
    h("a", { href: `#/${link}`, "aria-current": i === current ? "page" : null }, title),
  );
  return h("nav", { class: "tabs", "aria-label": label }, links);
}
