// The lesson on when Banker draws. Pressing a cell of the chart deals an example of it.

import { chartView } from "../../components/chart.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { dealExample, liveExample, newExample, paragraphs, translateExample } from "./lesson.js";

/** @import { Example } from "./lesson.js" */

/**
 * @param {Example} example
 * @param {Api.ChartEntry} entry
 */
function choose(example, entry) {
  return dealExample(example, api("POST", "/explain", { cards: entry.example }));
}

/** @param {Visit} visit */
async function open({ rules }) {
  const example = newExample();
  await unlessStarting(choose(example, rules.banker_chart[3][9]));
  return example;
}

/**
 * @param {Example} example
 * @param {Visit} visit
 */
function view(example, { rules }) {
  const chart = chartView(rules, (entry) => choose(example, entry));
  const rule = `${rules.drawing[4]} ${rules.drawing[5]} ${_("Press a cell to see it dealt.")}`;
  return {
    text: [...paragraphs(rule), chart.element],
    live: liveExample(example, () => chart.light(example.coup?.frames.at(-1)?.chart_cell)),
    more: [h("h2", {}, _("The shortcut")), ...paragraphs(...rules.shortcut)],
  };
}

export const bankerDrawLesson = { open, view, translate: translateExample };
