// The lesson on when Banker draws. Pressing a cell of the chart deals an example of it, and shows
// what drawing and standing are worth there.

import { chartView } from "../../components/chart.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { changed } from "../../lib/state.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { fetchReasons, newReasons, reasonsView } from "./chart-reasons.js";
import {
  dealExample,
  instruction,
  liveExample,
  newExample,
  paragraphs,
  translateExample,
} from "./lesson.js";

/** @import { Reasons } from "./chart-reasons.js" */
/** @import { Example } from "./lesson.js" */

/** @typedef {{ example: Example, reasons: Reasons }} BankerDraw */

/**
 * @param {BankerDraw} state
 * @param {Api.ChartEntry} entry
 */
function choose({ example, reasons }, entry) {
  changed(Object.assign(reasons, { cell: entry }));
  const dealt = dealExample(example, api("POST", "/explain", { cards: entry.example }));
  // The reasons are asked for after the example, and are not waited for, so that they never delay
  // the lesson. If they fail to come, the next press asks again.
  if (!reasons.answer)
    void dealt.then(
      reportingErrors(() => fetchReasons(reasons)),
      () => {},
    );
  return dealt;
}

/** @param {Visit} visit */
async function open({ rules }) {
  const entry = rules.banker_chart[3][9];
  const state = { example: newExample(), reasons: newReasons(entry) };
  await unlessStarting(choose(state, entry));
  return state;
}

/**
 * @param {BankerDraw} state
 * @param {Visit} visit
 */
function view(state, { rules }) {
  const { example, reasons } = state;
  const chart = chartView(rules, (entry) => choose(state, entry));
  const { worth, summary } = reasonsView(reasons, chart.markExceptions);
  const invitation = _("Press a cell to see it dealt, and what each move is worth.");
  const rule = `${rules.drawing[4]} ${rules.drawing[5]}`;
  return {
    text: [...paragraphs(rule), instruction(invitation), chart.element, worth],
    live: liveExample(example, () => chart.light(example.coup?.frames.at(-1)?.chart_cell)),
    more: [
      h("h2", {}, _("The shortcut")),
      ...paragraphs(...rules.shortcut),
      h("h2", {}, _("Why the chart is as it is")),
      ...summary,
      ...paragraphs(rules.chemin_de_fer),
    ],
  };
}

/** @param {BankerDraw} state */
async function translate({ example, reasons }) {
  await Promise.all([translateExample(example), fetchReasons(reasons)]);
}

export const bankerDrawLesson = { open, view, translate };
