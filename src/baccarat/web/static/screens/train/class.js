// The learners, side by side: choosing, adding and forgetting one.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { api } from "../../lib/api.js";
import { h, refill } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed, watch } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import {
  adviceLine,
  courseTabs,
  fetchProgress,
  learnerInUse,
  learnerName,
  tableInUse,
} from "./course.js";

/** @typedef {{ table: string, name: string, progress: Api.Progress, list: Api.Learners }} Class */

/** @param {string} table */
async function fetchClass(table) {
  const [progress, list] = await Promise.all([
    fetchProgress(table, learnerInUse()),
    api("GET", "/training/learners"),
  ]);
  return { table, progress, list };
}

/** @param {Class} state */
async function update(state) {
  changed(Object.assign(state, await fetchClass(state.table)));
}

/** @type {(state: Class, name: string) => Promise<void>} */
function choose(state, name) {
  remember("learner", name);
  return update(state);
}

/** @param {Class} state */
async function add(state) {
  const name = state.name.trim();
  /** @type {Api.AddedLearner} */
  const { namesake } = await api("POST", "/training/learners", { name });
  if (namesake !== null) {
    await update(state);
    throw new Mistake(
      _("{name} is already on the list. Press that name to go on as them, or type another name.", {
        name: learnerName(namesake),
      }),
    );
  }
  state.name = "";
  await choose(state, name);
}

/** @type {(state: Class, learner: string) => void} */
function askToForget(state, learner) {
  const warning = h(
    "p",
    {},
    _("All of {name}'s progress and exams are forgotten for good.", { name: learnerName(learner) }),
  );
  ask(_("Forget this learner?"), [warning], _("Forget"), async () => {
    await api("DELETE", `/training/learners?${new URLSearchParams({ learner })}`);
    await choose(state, learner === learnerInUse() ? "" : learnerInUse());
  });
}

/** @param {Class} state */
function classTable(state) {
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

/** @param {Class} state */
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
        classTable(state),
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

/** @type {Part<Class, HTMLElement>} */
export const classScreen = {
  open: async ({ rules }) => ({ name: "", ...(await fetchClass(tableInUse(rules))) }),
  view,
  translate: update,
};
