// Builds an HTML table of figures.

import { h } from "../lib/dom.js";

/**
 * Build a table with a heading for each column and each row.
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows The first cell of each row is that row's heading.
 */
export function figures(headings, rows) {
  const row = (/** @type {(Child | Child[])[]} */ [first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", { class: "figures" }, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}
