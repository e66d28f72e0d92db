// The "Your data" screen, which says where tables, scorecards and progress are stored, and exports
// and imports them.

import { button } from "../../components/button.js";
import { fileButton } from "../../components/file-button.js";
import { panel } from "../../components/panel.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { addScorecards } from "../../lib/my-scorecards.js";
import { forgetShoesFrom, sitAt } from "../../lib/my-tables.js";
import { serverless } from "../../lib/site.js";
import { changed, watch } from "../../lib/state.js";
import { exportFiles } from "./export-files.js";
import { importSummary } from "./import-summary.js";

/**
 * @typedef {object} DataState
 * @property {boolean} persistent Whether the browser has promised not to clear the site's storage.
 * @property {boolean} importing
 * @property {Api.Imported | null} imported What the last import did.
 * @property {(Blob | null)[] | null} exported The files of an export that did not fit in one.
 */

/**
 * Clear what the last import or export reported, apply `changes`, and redraw.
 * @type {(state: DataState, changes?: Partial<DataState>) => void}
 */
function showStatus(state, changes) {
  changed(Object.assign(state, { importing: false, imported: null, exported: null }, changes));
}

/** @param {DataState} state */
async function exportData(state) {
  showStatus(state);
  const exported = await exportFiles();
  if (exported.length === 1 && exported[0]) saveAs(exported[0], "baccarat-data.json");
  else showStatus(state, { exported });
}

/**
 * Offer each file of an export with its own button, because a browser may allow only one download
 * for each click.
 * @param {(Blob | null)[]} exported
 */
function severalFiles(exported) {
  const files = exported.filter((file) => file !== null);
  const count = exported.length - files.length;
  return [
    h("p", {}, _("Your data does not fit in one file. Save each of these, and import them all.")),
    h(
      "div",
      { class: "row" },
      files.map((file, index) => {
        const name = `baccarat-data-${index + 1}-of-${files.length}.json`;
        return button(name, () => saveAs(file, name));
      }),
    ),
    count > 0 &&
      h("p", {}, _("Tables or learners left out, as too large for any file: {count}.", { count })),
  ];
}

/** @type {(state: DataState, file: File) => Promise<void>} */
async function importData(state, file) {
  showStatus(state, { importing: true });
  /** @type {Api.Imported} */
  const imported = await api("POST", "/data/import", file).finally(() => showStatus(state));
  for (const { token, first_new_shoe: shoe } of imported.tables.toReversed()) {
    sitAt(token);
    if (shoe) forgetShoesFrom(token, shoe);
  }
  addScorecards(imported.scorecards.map(({ token }) => token));
  showStatus(state, { imported });
}

/** @param {DataState} state */
function whereKept({ persistent }) {
  if (!serverless)
    return _("Tables, scorecards and progress are kept in the server's data folder.");
  return persistent
    ? _("Tables, scorecards and progress are kept in this browser, until you clear its data.")
    : _(
        "Tables, scorecards and progress are kept in this browser, which has not promised to keep them. It may clear them when space is short or the site is long unused, so export what matters.",
      );
}

/** @param {DataState} state */
function view(state) {
  const outcome = h("div", { role: "status" });
  watch(state, () =>
    fill(
      outcome,
      state.importing && h("p", {}, _("Checking and importing the file…")),
      state.imported && importSummary(state.imported),
      state.exported && severalFiles(state.exported),
    ),
  );
  const transfer = panel(
    _("Take it with you"),
    "terms",
    h("p", {}, whereKept(state)),
    h(
      "p",
      {},
      _(
        "An export holds your tables, your scorecards and every learner's progress, and opens in another browser or in the installed program. Importing adds what is not here yet, and discards nothing that you have done here.",
      ),
    ),
    h(
      "div",
      { class: "row" },
      button(_("Export"), () => exportData(state), { class: "button primary" }),
      fileButton(_("Import"), (file) => importData(state, file)),
    ),
    outcome,
  );
  return h("div", { class: "page" }, h("h1", {}, _("Your data")), transfer);
}

/** @type {ScreenDefinition<DataState, HTMLElement>} */
export const dataScreen = {
  open: async () => ({
    persistent: serverless && Boolean(await navigator.storage?.persisted?.()),
    importing: false,
    imported: null,
    exported: null,
  }),
  view,
  translate: async () => {},
};
