// Where tables and progress are kept, and taking them elsewhere.

import { button } from "../../components/button.js";
import { fileButton } from "../../components/file-button.js";
import { panel } from "../../components/panel.js";
import { api, send } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { myTables, sitAt } from "../../lib/my-tables.js";
import { serverless } from "../../lib/site.js";
import { changed, watch } from "../../lib/state.js";

/** @typedef {{ persistent: boolean, imported: Api.Imported | null }} Keeping */

async function exportData() {
  const response = await send("POST", "/data/export", { tokens: myTables() });
  saveAs(await response.blob(), "baccarat-data.json");
}

/** @type {(state: Keeping, file: File) => Promise<void>} */
async function importData(state, file) {
  /** @type {Api.Imported} */
  const imported = await api("POST", "/data/import", file);
  imported.tokens.toReversed().forEach(sitAt);
  changed(Object.assign(state, { imported }));
}

/** @param {Keeping} state */
function whereKept({ persistent }) {
  if (!serverless) return _("Tables and progress are kept in the server's data folder.");
  return persistent
    ? _("Tables and progress are kept in this browser, until you clear its data.")
    : _(
        "Tables and progress are kept in this browser, which has not promised to keep them. It may clear them when space is short or the site is long unused, so export what matters.",
      );
}

/** @param {Keeping} state */
function view(state) {
  const outcome = h("p", { role: "status" });
  watch(state, () => {
    const counts = state.imported && {
      tables: state.imported.tokens.length,
      learners: state.imported.learners,
    };
    fill(
      outcome,
      counts && [
        _("Imported. Tables: {tables}, learners: {learners}.", counts),
        " ",
        h("a", { href: "#/tables" }, _("Your tables")),
      ],
    );
  });
  const moving = panel(
    _("Take it with you"),
    "terms",
    h("p", {}, whereKept(state)),
    h(
      "p",
      {},
      _(
        "An export holds your tables and every learner's progress, and opens in another browser or in the installed program. Exporting ends the shoes in play. Importing only adds.",
      ),
    ),
    h(
      "div",
      { class: "row" },
      button(_("Export"), exportData, { class: "button primary" }),
      fileButton(_("Import"), (file) => importData(state, file)),
    ),
    outcome,
  );
  return h("div", { class: "page" }, h("h1", {}, _("Your data")), moving);
}

/** @type {Part<Keeping, HTMLElement>} */
export const dataScreen = {
  open: async () => ({
    persistent: serverless && Boolean(await navigator.storage?.persisted?.()),
    imported: null,
  }),
  view,
  translate: async () => {},
};
