// The audit's settings: the table to check by, the winner codes, the encoding and the sheet. It
// also lists the mapping and bet files that are in use.

import { button } from "../../components/button.js";
import { field, form, tableField, textBoxFor } from "../../components/fields.js";
import { fileButton } from "../../components/file-button.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { check, checkWith, clearSettings, detach, hasSettings, takeFiles } from "./audit-state.js";
import { collapsible } from "./collapsible.js";

/** @import { Audit } from "./audit-state.js" */

/**
 * @param {Audit} audit
 * @param {Api.Rules} rules
 */
export function settingsPanel(audit, rules) {
  const { settings } = audit;
  const table = tableField(rules, settings.table, ({ name }) =>
    checkWith({ ...settings, table: name }),
  );
  table.querySelector("select")?.setAttribute("data-key", "table");
  const box = (/** @type {"codes" | "encoding" | "sheet"} */ key, placeholder = "") =>
    textBoxFor(settings, key, { placeholder, "data-key": key });
  return collapsible(
    audit,
    "settings",
    _("Table rules and how to read the file"),
    form(
      () => check(),
      { class: "row grow" },
      table,
      field(_("Winner codes"), box("codes", "0=P,1=B,2=T")),
      field(_("Encoding"), box("encoding", "cp1252")),
      field(_("Sheet"), box("sheet")),
      h("button", { class: "button", "data-key": "again" }, _("Check again")),
    ),
    h(
      "div",
      { class: "row" },
      fileButton(
        _("Load a mapping or a bet file"),
        takeFiles,
        { "data-key": "load" },
        { accept: ".toml", multiple: true },
      ),
      hasSettings(settings) && button(_("Clear the settings"), clearSettings),
      settings.answer.length > 0 && h("p", { class: "small" }, _("Your answers are in use.")),
    ),
  );
}

/**
 * List the mapping and bet files. They are always visible, because they also apply to later
 * histories.
 * @param {Audit} audit
 */
export function attachedFiles({ attached, settings }) {
  return attached.map((file) => {
    const { name } = file;
    const mapping = settings.answer.length
      ? _("Your answers are used in place of the mapping {name}.", { name })
      : _("The mapping {name} is in use.", { name });
    return h(
      "div",
      { class: "row attached" },
      h("p", {}, file.kind === "bet" ? _("The bet file {name} is in use.", { name }) : mapping),
      button(_("Remove"), () => detach(file), {
        class: "button slim",
        "aria-label": _("Remove: {name}", { name }),
      }),
    );
  });
}

/**
 * Offer to apply the previous file's settings, if it had any.
 * @param {Audit} audit
 */
export function earlierOffer({ earlier }) {
  if (!earlier) return null;
  const label = _("Use the settings of {name}", { name: earlier.name });
  return h(
    "div",
    { class: "row suggestions" },
    button(label, () => checkWith(earlier.settings), { class: "button slim" }),
  );
}
