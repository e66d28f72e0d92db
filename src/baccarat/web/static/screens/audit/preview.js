// Shows a file's first rows, with a menu above each column that chooses the column's role.

import { select } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";

/** @import { Draft } from "./audit-state.js" */

/**
 * Build a table of a file's rows.
 * @param {string} title
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {HTMLElement[]} [menus] A menu to show above each heading.
 */
export function sheetTable(title, headings, rows, menus) {
  const line = (/** @type {Child[]} */ cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  const names = headings.map((name) => h("th", { scope: "col" }, name));
  return h(
    "div",
    { class: "preview", role: "region", "aria-label": title, tabindex: 0 },
    h(
      "table",
      {},
      h("caption", {}, title),
      h("thead", {}, menus && line(menus), h("tr", {}, names)),
      h("tbody", {}, rows.map(line)),
    ),
  );
}

/**
 * Return a column's role: the user's unsent choice, or else the role that the audit gave it.
 * @param {Api.Preview} preview
 * @param {Draft} draft
 * @param {number} position
 */
export function roleAt({ columns }, draft, position) {
  return draft.roles.get(position)?.role ?? columns[position].role ?? "ignore";
}

/**
 * Return the positions of the columns to show. A column with no heading, role or content in these
 * rows is hidden. It may have content further down, so its role is left for the audit to decide.
 * @param {Api.Preview} preview
 */
export function shownColumns({ columns, rows }) {
  return [...columns.keys()].filter((at) => {
    const { name, role } = columns[at];
    return name || (role ?? "ignore") !== "ignore" || rows.some((row) => row[at].trim());
  });
}

/**
 * @param {Api.Preview} preview
 * @param {Draft} draft
 * @param {number} position
 */
function roleMenu(preview, draft, position) {
  const { name, label } = preview.columns[position];
  const { ignore, ...others } = preview.roles;
  const options = Object.entries({ ignore, ...others });
  const chosen = draft.roles.get(position);
  // Keep a chosen role that is no longer offered, such as the stake on another table's bet.
  if (chosen && !Object.hasOwn(preview.roles, chosen.role))
    options.push([chosen.role, chosen.label]);
  // A select cuts long text short, so a transparent select lies over a label that can wrap.
  const text = h("span", { "aria-hidden": "true" });
  const showRole = () => {
    fill(text, menu.selectedOptions[0].text);
    text.classList.toggle("unused", menu.value === "ignore");
  };
  const onchange = () => {
    draft.roles.set(position, { role: menu.value, label: menu.selectedOptions[0].text });
    showRole();
  };
  /** @type {HTMLSelectElement} */
  const menu = select(options, roleAt(preview, draft, position), {
    onchange,
    "aria-label": _("What the column {name} holds", { name: name || label }),
  });
  showRole();
  return h("div", { class: "role-menu" }, menu, text);
}

/**
 * @param {Api.Preview} preview
 * @param {Draft} draft
 * @param {string} title
 */
export function rowsTable(preview, draft, title) {
  const { columns, rows } = preview;
  const shown = shownColumns(preview);
  return sheetTable(
    title,
    shown.map((at) => columns[at].name || columns[at].label),
    rows.map((row) => shown.map((at) => row[at])),
    shown.map((at) => roleMenu(preview, draft, at)),
  );
}
