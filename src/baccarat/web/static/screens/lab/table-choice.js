// The choice of table that the Lab's three tools share: one on offer with any number of decks, or a
// table file of the user's own.

import { fieldError } from "../../components/field-error.js";
import { field, select } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { _, prose } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { refresh } from "./lab-state.js";

/** @import { LabState } from "./lab-state.js" */

/** @param {LabState} lab */
function decksMenu(lab) {
  const counts = Array.from({ length: lab.menus.most.decks }, (_none, i) => String(i + 1));
  const onchange = () => {
    lab.work.decks = Number(menu.value);
    return refresh(lab);
  };
  /** @type {HTMLSelectElement} */
  const menu = select(
    counts.map((n) => [n, n]),
    String(lab.work.decks),
    { onchange },
  );
  return menu;
}

/**
 * @param {LabState} lab
 * @param {Api.Rules} rules
 */
function tableMenu(lab, { tables }) {
  const { work } = lab;
  const onchange = () => {
    const chosen = tables.at(menu.selectedIndex);
    work.table = chosen?.name ?? "";
    if (chosen) work.decks = chosen.decks;
    else work.tableToml ||= lab.menus.table_toml;
    return refresh(lab);
  };
  /** @type {[string, string][]} */
  const offered = tables.map(({ name, title }) => [name, title]);
  /** @type {HTMLSelectElement} */
  const menu = select([...offered, ["", _("Your table")]], work.table, { onchange });
  return menu;
}

/**
 * @param {LabState} lab
 * @param {Api.Rules} rules
 */
export function tableChoice(lab, rules) {
  const { work } = lab;
  const decks = decksMenu(lab);
  const decksField = field(_("Decks"), decks);
  const oninput = () => {
    work.tableToml = file.value;
    return refresh(lab);
  };
  /** @type {HTMLTextAreaElement} */
  const file = h("textarea", {
    ...{ class: "hash", rows: 12, spellcheck: "false", autocapitalize: "off" },
    ...{ "aria-label": _("Your own rules as TOML"), oninput },
  });
  const advice = _("A line that starts with # is a comment. Remove the # to use it.");
  const errorLine = fieldError();
  const filePanel = panel(
    _("Table file"),
    "table-file",
    file,
    errorLine,
    h("p", { class: "small" }, advice),
  );
  const differences = h("p", { class: "table-note" });
  const details = h("div", { class: "lab-table" });
  const showError = whenNew((/** @type {string} */ words) => fill(errorLine, words));
  const show = () => {
    const isOwn = !work.table;
    decksField.hidden = isOwn;
    decks.value = String(work.decks);
    if (file.value !== work.tableToml) file.value = work.tableToml;
    // The panel is moved only when the choice changes, because moving it would take its focus.
    if (isOwn !== details.contains(filePanel) || !details.firstChild)
      fill(details, isOwn && filePanel, differences);
    fill(differences, prose(lab.table?.differences ?? []));
    differences.hidden = !lab.table?.differences.length || Boolean(lab.tableError);
    showError(lab.tableError);
    details.hidden = !isOwn && differences.hidden;
  };
  return { fields: [field(_("Table"), tableMenu(lab, rules)), decksField], details, show };
}
