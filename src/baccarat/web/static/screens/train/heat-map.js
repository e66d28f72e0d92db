// The "Your progress" panel of a drill. It is a heat map, in which each cell is one kind of
// question, such as one cell of Banker's chart. Each cell prints its figures, so its colour is
// never the only sign.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { panel } from "../../components/panel.js";
import { fill, h } from "../../lib/dom.js";
import { _, number, percent } from "../../lib/i18n.js";
import { changed, watch } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { adviceLine } from "./course.js";
import { resetDrill } from "./round.js";

/** @import { Round } from "./round.js" */

/** A row with one wide cell has a longer heading, which takes this many of the row's columns. */
const EXTRA_HEADING_COLUMNS = 3;

/**
 * Wrap a figure's unit in an element of its own, so that CSS can hide it on a phone.
 * @param {string} text
 */
const withUnit = (text) =>
  text
    .split(/([\d.,]+)/)
    .map((part, i) => (i % 2 ? part : part && h("i", { class: "unit" }, part)));

/**
 * @param {Api.Score | undefined} score
 * @param {{ measure: string, current: boolean, colspan: number }} how
 */
function scoreCell(score, { measure, current, colspan }) {
  if (!score) return h("td", { colspan }, h("span", { class: "spoken" }, _("Not asked yet")));
  const both = [
    percent(score.accuracy, 0),
    _("{seconds} s", { seconds: number(score.seconds, score.seconds < 10 ? 1 : 0) }),
  ];
  const [first, second] = measure === "speed" ? both.reverse() : both;
  const grade = measure === "speed" ? score.speed_grade : score.accuracy_grade;
  return h(
    "td",
    {
      colspan,
      class: `${grade} ${score.weak ? "weak" : ""}`,
      title: _("{correct} of {asked} right", { correct: score.correct, asked: score.asked }),
      "aria-current": current ? "true" : null,
    },
    h("b", {}, withUnit(first)),
    h("span", {}, withUnit(second)),
    score.weak && h("span", { class: "spoken" }, _("Weak")),
  );
}

/**
 * @param {Api.DrillProgress} progress
 * @param {Round["heatMap"]} heatMap
 */
function scoreGrid({ drill, heat_map: map, scores }, { lit, measure }) {
  const rows = map.rows.map(({ heading, cells }) => {
    const extra = cells.length < map.columns.length ? EXTRA_HEADING_COLUMNS : 0;
    const colspan = (map.columns.length - extra) / cells.length;
    const cell = (/** @type {string} */ name) =>
      scoreCell(Object.hasOwn(scores, name) ? scores[name] : undefined, {
        measure,
        current: name === lit,
        colspan,
      });
    return h("tr", {}, h("th", { scope: "row", colspan: 1 + extra }, heading), cells.map(cell));
  });
  const columns = map.columns.map((column) => h("th", { scope: "col" }, column));
  return h(
    "table",
    { class: `grid heat ${drill}-map ${columns.length === 1 ? "list" : ""}` },
    map.across &&
      h("caption", {}, h("span", { class: "down", "aria-hidden": "true" }, map.down), map.across),
    h(
      "thead",
      {},
      h("tr", {}, h("th", { scope: "col", class: "corner" }, h("span", {}, map.down)), columns),
    ),
    h("tbody", {}, rows),
  );
}

/** @param {string} measure */
const unitsWords = (measure) =>
  measure === "speed"
    ? _("Each cell shows the seconds taken, and under them the percentage right.")
    : _("Each cell shows the percentage right, and under it the seconds taken.");

/** @param {Api.DrillProgress} progress */
function footnote({ correct, asked }) {
  const inAll = asked
    ? _("In all, {correct} of {asked} right.", { correct: number(correct), asked: number(asked) })
    : _("Nothing has been asked yet.");
  return h(
    "p",
    { class: "small" },
    inAll,
    " ",
    _("A marked corner is a weak cell, which comes up more often."),
  );
}

/** @param {Round} round */
export function heatMapPanel(round) {
  const { heatMap } = round;
  const measures = Object.entries({ accuracy: _("Accuracy"), speed: _("Speed") });
  const choose = (/** @type {string} */ measure) => {
    heatMap.measure = measure;
    remember("heat", measure);
    changed(heatMap);
  };
  const switches = measures.map(([name, label]) =>
    button(label, () => choose(name), { class: "button slim" }),
  );
  const content = h("div", { class: "heat-box" });
  const askToReset = () => {
    const warning = h("p", {}, _("What you have answered in this drill is forgotten for good."));
    askToConfirm(_("Reset this drill?"), [warning], _("Reset"), () => resetDrill(round));
  };
  const reset = button(_("Reset"), askToReset, { class: "button slim" });
  watch(heatMap, () => {
    const progress = round.drills[round.current];
    measures.forEach(([name], i) => (switches[i].ariaPressed = String(name === heatMap.measure)));
    fill(
      content,
      scoreGrid(progress, heatMap),
      progress.heat_map.columns.length > 1 &&
        h("p", { class: "small units" }, unitsWords(heatMap.measure)),
      footnote(progress),
      adviceLine(round),
      progress.asked > 0 && reset,
    );
  });
  return panel(
    _("Your progress"),
    "progress",
    h("div", { class: "row switches", role: "group", "aria-label": _("Colour by") }, switches),
    content,
  );
}
