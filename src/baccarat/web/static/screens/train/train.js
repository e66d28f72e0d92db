// The Train screen, which runs one drill beside its heat map. Start with round.js to understand the
// state.

import { button } from "../../components/button.js";
import { field, select, tableField } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { watch, whenNew } from "../../lib/state.js";
import { courseTabs, tablesFor } from "./course.js";
import { heatMapPanel } from "./heat-map.js";
import { questionView } from "./question.js";
import {
  changeDrillTable,
  changeLevel,
  giveAnswer,
  hasNewSettings,
  nextQuestion,
  openRound,
  resultWords,
  translateRound,
} from "./round.js";
import { scorecardDots, verdictPanel } from "./verdict.js";

/** @import { Round } from "./round.js" */

/** @param {Round} round */
function stepView(round) {
  const question = questionView(round, (answer) => giveAnswer(round, answer));
  const begin = () => nextQuestion(round);
  const show = whenNew((/** @type {Round["step"]} */ step) => {
    if (step.kind === "ready") {
      const { about } = round.drills[round.current];
      question.invite(
        about,
        _("Ten questions. Your weak cells come up more often."),
        _("Start"),
        begin,
      );
    } else if (step.kind === "result") {
      const [score, pace] = resultWords(round);
      question.invite(score, pace, _("Another round"), begin).focus();
    } else question.pose(step.question);
    if (step.kind === "verdict") question.mark(step.verdict);
  });
  return { elements: question.elements, show };
}

/** @param {Round} round */
function levelField(round) {
  /** @type {[string, string][]} */
  const levels = round.drills[round.current].heat_map.rows.map(({ cells }) => [cells[0], cells[0]]);
  /** @type {HTMLSelectElement} */
  const menu = select([["", _("Rising")], ...levels], round.level, {
    onchange: () => changeLevel(round, menu.value),
  });
  return field(_("Level"), menu);
}

/**
 * Set a menu's value from the state, because another tab may have changed the setting.
 * @type {(field: HTMLElement | false, value: string) => void}
 */
function showChoice(field, value) {
  const menu = field && field.querySelector("select");
  if (menu) menu.value = value;
}

/**
 * @param {Round} round
 * @param {Visit} visit
 */
function view(round, { rules, signal }) {
  const { drill, title } = round.drills[round.current];
  const question = stepView(round);
  const [scorecard, feedback] = [h("ol", { class: "scorecard" }), h("div", { class: "feedback" })];
  const table =
    drill !== "totals" &&
    tableField({ tables: tablesFor(rules, drill) }, round.table, ({ name }) =>
      changeDrillTable(round, name),
    );
  const level = drill === "settle" && levelField(round);
  const newSettings = h(
    "p",
    { class: "new-settings" },
    _("This applies from the next question."),
    button(_("Change now"), () => nextQuestion(round), { class: "button slim" }),
  );
  const showVerdict = whenNew((/** @type {Round["step"]} */ step) => {
    fill(feedback, step.kind === "verdict" && verdictPanel(round, step.verdict));
    feedback.querySelector("button")?.focus();
  });
  watch(round, () => {
    newSettings.hidden = !hasNewSettings(round);
    question.show(round.step);
    showChoice(table, round.table);
    showChoice(level, round.level);
    fill(scorecard, scorecardDots(round));
    showVerdict(round.step);
  });

  const top = h(
    "div",
    { class: "drill-top" },
    h("h1", {}, title),
    table,
    level,
    scorecard,
    newSettings,
  );
  const felt = h("div", { class: "felt" }, top, question.elements);
  const element = h(
    "div",
    { class: `page train ${drill}-drill` },
    courseTabs(round.drills, `train/${drill}`),
    h("div", { class: "drill" }, h("div", {}, felt, feedback), heatMapPanel(round)),
  );
  shortcuts(element, signal);
  return element;
}

export const trainScreen = { open: openRound, view, translate: translateRound };
