// The lesson on when Banker draws. Pressing a cell of the chart deals an example of it, and shows
// what drawing and standing are worth there.

import { chartView } from "../../components/chart.js";
import { h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _, prose } from "../../lib/i18n.js";
import { changed } from "../../lib/state.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { fetchReasons, newReasons, reasonsView } from "./chart-reasons.js";
import {
  dealExample,
  explainAt,
  instruction,
  liveExample,
  newExample,
  paragraphs,
  translateExample,
} from "./lesson.js";

/** @import { Reasons } from "./chart-reasons.js" */
/** @import { Example, LessonVisit } from "./lesson.js" */

/** @typedef {{ example: Example, reasons: Reasons }} BankerDraw */

/**
 * @param {BankerDraw} state
 * @param {Api.ChartEntry} entry
 * @param {Api.TableRules} table
 */
function choose({ example, reasons }, entry, table) {
  changed(Object.assign(reasons, { cell: entry }));
  // A cell that cannot occur has no example, so the lessons' first coup is shown in its place.
  const cards = entry.example || table.drawing.first_example;
  const dealt = dealExample(example, explainAt(table, { cards }));
  // The reasons are asked for after the example, and are not waited for, so that they never delay
  // the lesson. If they fail to come, the next press asks again.
  if (!reasons.answer)
    void dealt.then(
      reportingErrors(() => fetchReasons(reasons, table)),
      () => {},
    );
  return dealt;
}

/** @param {LessonVisit} visit */
async function open({ table }) {
  // Begin with Banker's 3 against an 8, the cell that surprises most, if that can occur here.
  const entries = table.drawing.banker_chart.flat();
  const possible = entries.filter((entry) => entry.example);
  const entry =
    possible.find(({ banker, third }) => banker === 3 && third === 8) ??
    possible.at(0) ??
    entries[0];
  const state = { example: newExample(), reasons: newReasons(entry) };
  await unlessStarting(choose(state, entry, table));
  return state;
}

/**
 * @param {BankerDraw} state
 * @param {LessonVisit} visit
 */
function view(state, { table }) {
  const { example, reasons } = state;
  const { sentences, shortcut, chemin_de_fer } = table.drawing;
  const chart = chartView(table.drawing, (entry) => choose(state, entry, table));
  const { worth, summary } = reasonsView(reasons, chart.markExceptions);
  const invitation = _("Press a cell to see it dealt, and what each move is worth.");
  const rule = prose([sentences.player_stood, sentences.player_drew]);
  return {
    text: [...paragraphs(rule), instruction(invitation), chart.element, worth],
    live: liveExample(example, table, () => chart.light(example.coup?.frames.at(-1)?.chart_cell)),
    more: [
      shortcut.length > 0 && h("h2", {}, _("The shortcut")),
      ...paragraphs(...shortcut),
      h("h2", {}, _("Why the chart is as it is")),
      ...summary,
      ...(chemin_de_fer ? paragraphs(chemin_de_fer) : []),
    ],
  };
}

/**
 * @param {BankerDraw} state
 * @param {LessonVisit} visit
 */
async function translate({ example, reasons }, visit) {
  await Promise.all([translateExample(example, visit), fetchReasons(reasons, visit.table)]);
}

export const bankerDrawLesson = { open, view, translate };
