// The form in which the user sees and corrects how a file is read: each column's role and each
// word's meaning. Submitting it sends the whole reading as a mapping.

import { form } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { answer, noDraft } from "./audit-state.js";
import { collapsible } from "./collapsible.js";
import { roleAt, rowsTable, shownColumns } from "./preview.js";
import { codesInWords, codesShown, meaningFields, noCardField } from "./word-meanings.js";

/** @import { Audit, Draft } from "./audit-state.js" */

/**
 * The reading that the form starts from.
 * @typedef {object} Reading
 * @property {Api.Preview | null} preview
 * @property {Api.Audit["mapping"]} mapping
 * @property {string[]} asked The words whose meaning the audit asks for.
 */

/**
 * The role of a column of stakes on a bet that the audit does not know. A mapping cannot give this
 * role, so the column is left out of it, and the user can still add the bet's file later.
 */
const UNKNOWN_STAKE = "stake_on";

/**
 * Return whether the user or the mapping has said that a column is not used. A column for which the
 * audit merely found no use is different: it may be needed once another role changes, so the audit
 * must stay free to use it or ask about it.
 * @param {Api.Audit["mapping"]} mapping
 * @param {Draft} draft
 * @param {string} label
 * @param {number} position
 */
function markedUnused(mapping, draft, label, position) {
  const { ignore } = /** @type {Record<string, string | string[]>} */ (mapping.columns ?? {});
  return draft.roles.has(position) || [ignore].flat().includes(label);
}

/**
 * Return the mapping's `columns` as the menus now stand: for each role, the labels of its columns.
 * @param {Reading} reading
 * @param {Draft} draft
 */
function columnsShown({ preview, mapping }, draft) {
  if (!preview) return mapping.columns;
  // A plain list of results is previewed as one column, but the file has no column to name.
  const [first, ...others] = preview.columns;
  if (!others.length && roleAt(preview, draft, 0) === first?.role) return mapping.columns;
  /** @type {Record<string, string[]>} */
  const columns = {};
  for (const at of shownColumns(preview)) {
    const role = roleAt(preview, draft, at);
    const { label } = preview.columns[at];
    const said =
      role === "ignore" ? markedUnused(mapping, draft, label, at) : role !== UNKNOWN_STAKE;
    if (said) (columns[role] ??= []).push(label);
  }
  // For each role that the user did not change, keep the mapping's own list. That list has the
  // order of a hand's card columns, and names only one column for a role that was found in two.
  const changed = new Set(
    preview.columns.flatMap(({ role }, at) => {
      const chosen = roleAt(preview, draft, at);
      return chosen === role ? [] : [chosen, role];
    }),
  );
  for (const [role, names] of Object.entries(mapping.columns ?? {})) {
    const labels = [names].flat();
    const known = labels.every((label) => columns[role]?.includes(label));
    if (known && role !== "ignore" && !changed.has(role)) columns[role] = labels;
  }
  return columns;
}

/**
 * Build the form in which the user corrects the roles and the meanings of words.
 * @param {Reading} reading
 * @param {Audit} audit
 * @param {HTMLElement | null} [offers] The offered readings, which are shown under the rows.
 */
export function readingForm(reading, audit, offers = null) {
  const { preview, mapping } = reading;
  const { draft } = audit;
  const shown = (/** @type {Draft} */ choices) => ({
    ...mapping,
    columns: columnsShown(reading, choices),
    codes: codesShown(reading, choices),
  });
  const inUse = JSON.stringify(shown(noDraft()));
  const words = h("div", { class: "row" });
  const drawWords = () =>
    fill(words, meaningFields(reading, draft), preview && noCardField(reading, draft));
  const summary = h("span", { class: "gist" });
  const showChoices = () => {
    element.toggleAttribute("data-changed", JSON.stringify(shown(draft)) !== inUse);
    // Hide the offers once a role is changed. Each names only what sets it apart from the others,
    // so pressing one would undo the change without saying so.
    const columns = JSON.stringify(columnsShown(reading, draft));
    if (offers) offers.hidden = columns !== JSON.stringify(columnsShown(reading, noDraft()));
    fill(summary, codesInWords(reading, draft));
  };
  const sheet = preview?.sheet;
  const rows =
    preview &&
    rowsTable(preview, draft, sheet ? _("Rows of {sheet}", { sheet }) : _("Rows of the file"));
  // Redraw the words when a role changes, because another column of results has other words.
  rows?.addEventListener("change", drawWords);
  /** @type {HTMLFormElement} */
  const element = form(
    () => answer(shown(draft)),
    { class: "reading", onchange: showChoices, oninput: showChoices },
    rows,
    offers,
    collapsible(audit, "words", [_("What the words mean"), " ", summary], words),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary" }, _("Read it this way")),
      h(
        "p",
        { class: "small" },
        h("span", { class: "unsent" }, _("Your changes are not in use yet."), " "),
        preview && _("If a hand takes several columns, give them all the same role."),
      ),
    ),
  );
  drawWords();
  showChoices();
  return element;
}
