// The Learners screen. It compares the learners' progress in a table, and lets the user choose, add
// or forget a learner.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { api } from "../../lib/api.js";
import { h, refill } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { changed, watch } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { studyTable } from "../../lib/study-table.js";
import { UserError } from "../../lib/user-errors.js";
import { adviceLine, courseTabs, fetchProgress, learnerInUse, learnerName } from "./course.js";

/** @typedef {{ table: string, name: string, progress: Api.Progress, list: Api.Learners }} LearnersState */

/** @param {string} table */
async function fetchLearners(table) {
  const [progress, list] = await Promise.all([
    fetchProgress(table, learnerInUse()),
    api("GET", "/training/learners"),
  ]);
  return { table, progress, list };
}

/** @param {LearnersState} state */
async function update(state) {
  changed(Object.assign(state, await fetchLearners(state.table)));
}

/** @type {(state: LearnersState, name: string) => Promise<void>} */
function choose(state, name) {
  remember("learner", name);
  return update(state);
}

/** @param {LearnersState} state */
async function add(state) {
  const name = state.name.trim();
  /** @type {Api.AddedLearner} */
  const { namesake } = await api("POST", "/training/learners", { name });
  if (namesake !== null) {
    await update(state);
    throw new UserError(
      _("{name} is already on the list. Press that name to go on as them, or type another name.", {
        name: learnerName(namesake),
      }),
    );
  }
  state.name = "";
  await choose(state, name);
}

/** @type {(state: LearnersState, learner: string) => void} */
function askToForget(state, learner) {
  const warning = h(
    "p",
    {},
    _("All of {name}'s progress and exams are forgotten for good.", { name: learnerName(learner) }),
  );
  askToConfirm(_("Forget this learner?"), [warning], _("Forget"), async () => {
    await api("DELETE", `/training/learners?${new URLSearchParams({ learner })}`);
    await choose(state, learner === learnerInUse() ? "" : learnerInUse());
  });
}

/** @param {LearnersState} state */
function learnersTable(state) {
  const { learners, headings, rows } = state.list;
  const row = (/** @type {string[]} */ [shown, ...figures], /** @type {number} */ i) => {
    const name = String(learners[i].learner);
    const chosen = {
      class: "button slim",
      "aria-pressed": name === state.progress.learner,
      "data-key": `learner ${name}`,
    };
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        button(shown, () => choose(state, name), chosen),
      ),
      figures.map((figure, column) => h("td", { "data-heading": headings[column + 1] }, figure)),
      h(
        "td",
        {},
        button(_("Forget"), () => askToForget(state, name), { class: "button slim" }),
      ),
    );
  };
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
    h("td"),
  );
  return h("table", { class: "learners" }, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}

/** @param {LearnersState} state */
function view(state) {
  const content = h("div");
  const save = () => saveAs(new Blob([state.list.csv], { type: "text/csv" }), "learners.csv");
  watch(state, () => {
    const name = textBoxFor(state, "name", { required: true, "data-key": "name" });
    const adding = form(
      () => add(state),
      { class: "row" },
      field(_("A learner's name"), name),
      h("button", { class: "button primary" }, _("Add")),
      button(_("Export as CSV"), save),
    );
    const summary = h("p", {}, h("b", {}, state.list.summary));
    const about = h(
      "p",
      {},
      _("Each learner has their own progress. Press a name to train as that learner."),
    );
    refill(
      content,
      panel(
        _("Learners"),
        "terms",
        summary,
        about,
        learnersTable(state),
        adviceLine(state.progress),
        adding,
      ),
    );
  });
  return h(
    "div",
    { class: "page train" },
    courseTabs(state.progress.drills, "class"),
    h("h1", { class: "spoken" }, _("Train")),
    content,
  );
}

/** @type {ScreenDefinition<LearnersState, HTMLElement>} */
export const learnersScreen = {
  open: async ({ rules }) => ({
    name: "",
    ...(await fetchLearners(studyTable(rules.tables).name)),
  }),
  view,
  translate: update,
};
