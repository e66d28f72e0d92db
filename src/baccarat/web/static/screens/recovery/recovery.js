// The static site's "Stored files" screen. It downloads the SQLite databases as they are stored,
// and can replace a damaged one with an empty one.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { panel } from "../../components/panel.js";
import { h, refill } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { engine, storageJob } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { myTables } from "../../lib/my-tables.js";
import { changed, watch } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";

/**
 * `failure` says why the files could not be checked, or is empty.
 * @typedef {{ failure: string }} Recovery
 */

const [TABLES, TRAINING] = ["tables.sqlite3", "training.sqlite3"];
const TOKENS = "table-tokens.txt";

/** @param {string} name */
async function downloadFile(name) {
  const bytes = (await storageJob("readFiles")).get(name);
  if (!bytes) throw new UserError(_("This browser has not stored this file."));
  saveAs(new Blob([bytes]), name);
}

/**
 * Save the tables' tokens. The database has only their hashes, so its tables cannot be opened
 * without this file.
 */
function downloadTokens() {
  saveAs(new Blob(myTables().map((token) => `${token}\n`)), TOKENS);
}

/** @type {(state: object, name: string) => void} */
function askToStartAfresh(state, name) {
  const warning = _(
    "This deletes {file} from this browser for good, with all that it holds. Download it first: some of it may be recoverable.",
    { file: name },
  );
  askToConfirm(_("Start afresh"), [h("p", {}, warning)], _("Delete and start afresh"), async () => {
    await storageJob("startAfresh", name);
    changed(state);
  });
}

/** @type {(state: Recovery, name: string, title: string) => HTMLElement} */
function filePanel(state, name, title) {
  const reason = engine.unusable[name];
  const condition = {
    damaged: _("This file is damaged, and cannot be opened."),
    newer: _(
      "A later version of this site has saved your data. Close all of the site's tabs, and open it again.",
    ),
    sound: _("This file opens normally."),
  }[reason ?? "sound"];
  const download = (/** @type {string} */ file, /** @type {() => unknown} */ action) =>
    button(_("Download {file}", { file }), action, { "data-key": file });
  return panel(
    title,
    "terms",
    h("p", {}, state.failure || condition),
    h(
      "div",
      { class: "row" },
      download(name, () => downloadFile(name)),
      name === TABLES && download(TOKENS, downloadTokens),
      reason === "damaged" && button(_("Start afresh"), () => askToStartAfresh(state, name)),
    ),
  );
}

/** @param {Recovery} state */
function view(state) {
  const page = h("div", { class: "page" });
  const about = _(
    "These are the SQLite files in which this browser keeps your data. The installed program uses the same files.",
  );
  watch(state, () =>
    refill(
      page,
      h("h1", {}, _("Stored files")),
      h("p", {}, about),
      filePanel(state, TABLES, _("Your tables")),
      filePanel(state, TRAINING, _("Training progress")),
    ),
  );
  return page;
}

/**
 * Check the databases. A failure is returned instead of thrown, because the downloads need no
 * Python and should still be offered.
 */
async function check() {
  return storageJob("check").then(
    () => ({ failure: "" }),
    (error) => ({ failure: error.message }),
  );
}

/** @type {ScreenDefinition<Recovery, HTMLElement>} */
export const recoveryScreen = {
  open: check,
  view,
  translate: async (state) => Object.assign(state, await check()),
};
