// The Train screen: its parts, put together.

import { field, select, tableField } from "../../components/fields.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { watch } from "../../lib/state.js";
import { courseTabs } from "./course.js";
import { heatMapPanel } from "./heat-map.js";
import { questionView } from "./question.js";
import {
  beginRound,
  changeDrillTable,
  changeLevel,
  giveAnswer,
  openRound,
  QUESTIONS_A_ROUND,
  resultWords,
  translateRound,
} from "./round.js";
import { scorecardDots, verdictPanel } from "./verdict.js";

/** @import { Round } from "./round.js" */

/** @param {Round} round */
function stepView(round) {
  const question = questionView(round, (answer) => giveAnswer(round, answer));
  const begin = () => beginRound(round);
  function show() {
    const { step } = round;
    if (step.kind === "ready") {
      const { about } = round.drills[round.current];
      question.invite(
        about,
        _("Ten questions. Your weak cells come up more often."),
        _("Start"),
        begin,
      );
    } else if (step.kind === "result") {
      const score = `${step.correct} / ${QUESTIONS_A_ROUND}`;
      question.invite(score, resultWords(step), _("Another round"), begin).focus();
    } else question.pose(step.question);
    if (step.kind === "verdict") question.mark(step.verdict);
  }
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
 * @param {Round} round
 * @param {Visit} visit
 */
function view(round, { rules, signal }) {
  const { drill, title } = round.drills[round.current];
  const question = stepView(round);
  const [scorecard, feedback] = [h("ol", { class: "scorecard" }), h("div", { class: "feedback" })];
  watch(round, () => {
    question.show();
    fill(scorecard, scorecardDots(round));
    fill(feedback, round.step.kind === "verdict" && verdictPanel(round, round.step.verdict));
    feedback.querySelector("button")?.focus();
  });

  const table =
    ["payouts", "errors", "settle"].includes(drill) &&
    tableField(rules, round.table, ({ name }) => changeDrillTable(round, name));
  const top = h(
    "div",
    { class: "drill-top" },
    h("h1", {}, title),
    table,
    drill === "settle" && levelField(round),
    scorecard,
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
