// How a file is read, as a form: each column's role and each word's meaning.

import { form } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { answer, noDraft } from "./audit-state.js";
import { collapsible } from "./collapsible.js";
import { roleAt, rowsTable, shownColumns } from "./preview.js";
import { codesInWords, codesShown, meaningFields, noCardField } from "./word-meanings.js";

/** @import { Audit, Draft } from "./audit-state.js" */

/**
 * What the form starts from.
 * @typedef {object} Reading
 * @property {Api.Preview | null} preview
 * @property {Api.Audit["mapping"]} mapping
 * @property {string[]} asked The words whose meaning the audit asks for.
 */

/** A mapping cannot give this role. The column is left unsaid, so that its bet file can follow. */
const UNKNOWN_STAKE = "stake_on";

/**
 * Whether the user or the mapping has said that a column is not used. If the audit merely found no
 * use for it, it may be needed once another role changes, and the audit must be free to ask.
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
 * The columns on show, each under the role that its menu has.
 * @param {Reading} reading
 * @param {Draft} draft
 */
function columnsShown({ preview, mapping }, draft) {
  if (!preview) return mapping.columns;
  // A list of results is shown as one column, which the file does not have.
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
  // A role that was left alone stays as the mapping has it. That knows the order of a hand's cards,
  // and which column to name for a role that takes one and was found in two.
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
 * @param {Reading} reading
 * @param {Audit} audit
 * @param {HTMLElement | null} [offers] Readings to choose from, which are shown under the rows.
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
    // An offer names only what sets it apart, so it would mislead under roles that were changed.
    const columns = JSON.stringify(columnsShown(reading, draft));
    if (offers) offers.hidden = columns !== JSON.stringify(columnsShown(reading, noDraft()));
    fill(summary, codesInWords(reading, draft));
  };
  const sheet = preview?.sheet;
  const rows =
    preview &&
    rowsTable(preview, draft, sheet ? _("Rows of {sheet}", { sheet }) : _("Rows of the file"));
  // Another column of results has other words.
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
