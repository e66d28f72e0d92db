// A file's first rows, with a role to choose above each column and a meaning for each unknown word.

import { field, form, select } from "../../components/fields.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { answer } from "./checking.js";

/** @import { Draft } from "./checking.js" */

/** What a word among the results can stand for. @returns {Record<string, string>} */
export function wordMeanings() {
  return {
    player: _("Player wins"),
    banker: _("Banker wins"),
    tie: _("Tie"),
    void: _("A void coup"),
    fault: _("An error in the file"),
  };
}

/**
 * @param {Api.Preview} preview
 * @param {Draft} draft
 * @param {number} position
 */
function roleMenu({ columns, roles }, draft, position) {
  const { name, label, role } = columns[position];
  const options = Object.entries(role ? roles : { "": _("Choose…"), ...roles });
  const onchange = () => draft.roles.set(position, menu.value);
  /** @type {HTMLSelectElement} */
  const menu = select(options, draft.roles.get(position) ?? role ?? "", {
    onchange,
    "aria-label": _("What the column {name} holds", { name: name || label }),
  });
  return menu;
}

/**
 * @param {Api.Preview} preview
 * @param {Draft} draft
 */
function rowsTable(preview, draft) {
  const { columns, rows, sheet } = preview;
  const filled = [...columns.keys()].filter(
    (at) => columns[at].name || rows.some((row) => row[at].trim()),
  );
  const line = (/** @type {(at: number) => Child} */ cell) => h("tr", {}, filled.map(cell));
  const title = sheet ? _("The first rows of {sheet}", { sheet }) : _("The first rows");
  return h(
    "div",
    { class: "preview", role: "region", "aria-label": title, tabindex: 0 },
    h(
      "table",
      {},
      h("caption", {}, title),
      h(
        "thead",
        {},
        line((at) => h("td", {}, roleMenu(preview, draft, at))),
        line((at) => h("th", { scope: "col" }, columns[at].name || columns[at].label)),
      ),
      h(
        "tbody",
        {},
        rows.map((row) => line((at) => h("td", {}, row[at]))),
      ),
    ),
  );
}

/**
 * @param {string} word
 * @param {Draft} draft
 */
function meaningField(word, draft) {
  const onchange = () => draft.meanings.set(word, menu.value);
  const options = Object.entries({ "": _("Choose…"), ...wordMeanings() });
  /** @type {HTMLSelectElement} */
  const menu = select(options, draft.meanings.get(word) ?? "", { onchange });
  return field(_("“{word}” means", { word }), menu);
}

/**
 * Only what was chosen is said, so that the other columns are still proved by their contents.
 * @param {Api.PreviewColumn[]} columns
 * @param {Draft} draft
 */
function mappingOf(columns, { roles, meanings }) {
  const holders = (/** @type {string} */ role) =>
    columns.filter((column, at) => (roles.get(at) ?? column.role) === role).map((c) => c.label);
  const chosen = [...roles.values()].filter(Boolean);
  const codes = [...meanings].filter(([, meaning]) => meaning);
  if (!chosen.length && !codes.length) throw new Mistake(_("Choose from one of the menus first."));
  return {
    columns: Object.fromEntries(chosen.map((role) => [role, holders(role)])),
    codes: Object.fromEntries(codes),
  };
}

/**
 * @param {Api.Preview | null} preview
 * @param {string[]} words
 * @param {Draft} draft
 */
export function readingForm(preview, words, draft) {
  return form(
    () => answer(mappingOf(preview?.columns ?? [], draft)),
    { class: "reading" },
    preview && rowsTable(preview, draft),
    h(
      "div",
      { class: "row" },
      words.map((word) => meaningField(word, draft)),
      h("button", { class: "button primary" }, _("Read it this way")),
    ),
  );
}
