// The Train screen: its parts, put together.

import { button } from "../../components/button.js";
import { cardPicture } from "../../components/card.js";
import { tableField } from "../../components/fields.js";
import { handsView } from "../../components/hands.js";
import { tabs } from "../../components/tabs.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { watch, whenNew } from "../../lib/state.js";
import { answerControls, markAnswers } from "./answers.js";
import { heatMapPanel } from "./heat-map.js";
import {
  beginRound,
  changeDrillTable,
  openRound,
  QUESTIONS_A_ROUND,
  resultWords,
  translateRound,
} from "./round.js";
import { scorecardDots, verdictPanel } from "./verdict.js";

/** @import { Round } from "./round.js" */

/** The cards, the prompt and the answers. @param {Round} round */
function questionView(round) {
  const hands = handsView();
  const [cards, prompt] = [h("div", { class: "drill-cards" }), h("p", { class: "dealer-line" })];
  const answers = h("div", { class: "answers", tabindex: -1 });

  const showQuestion = whenNew((/** @type {Api.Question} */ question) => {
    hands.showBare(question);
    if (!question.banker.length) {
      fill(cards, h("div", { class: "lone-hand" }, question.player.map(cardPicture)));
    } else if (!cards.contains(hands.element)) fill(cards, hands.element);
    fill(prompt, question.prompt);
    fill(answers, answerControls(round, question));
    (answers.querySelector("input") ?? answers).focus({ preventScroll: true });
    cards.parentElement?.scrollIntoView({ block: "nearest" });
  });

  /** @type {(headline: string, words: string, verb: string) => HTMLElement} */
  function showInvitation(headline, words, verb) {
    const start = button(verb, () => beginRound(round), { class: "button primary" });
    fill(cards, h("p", { class: "headline" }, headline));
    fill(prompt, words);
    fill(answers, start);
    return start;
  }

  function show() {
    const { step } = round;
    if (step.kind === "ready") {
      const { about } = round.drills[round.current];
      showInvitation(about, _("Ten questions. Your weak cells come up more often."), _("Start"));
    } else if (step.kind === "result") {
      const score = `${step.correct} / ${QUESTIONS_A_ROUND}`;
      showInvitation(score, resultWords(step), _("Another round")).focus();
    } else showQuestion(step.question);
    if (step.kind === "verdict") markAnswers(answers, step.verdict);
  }
  return { elements: [cards, prompt, answers], show };
}

/**
 * @param {Round} round
 * @param {Visit} visit
 */
function view(round, { rules, signal }) {
  const { drill, title } = round.drills[round.current];
  const question = questionView(round);
  const [scorecard, feedback] = [h("ol", { class: "scorecard" }), h("div", { class: "feedback" })];
  watch(round, () => {
    question.show();
    fill(scorecard, scorecardDots(round));
    fill(feedback, round.step.kind === "verdict" && verdictPanel(round, round.step.verdict));
    feedback.querySelector("button")?.focus();
  });

  const table =
    drill === "payouts" &&
    tableField(rules, round.table, ({ name }) => changeDrillTable(round, name));
  const top = h("div", { class: "drill-top" }, h("h1", {}, title), table, scorecard);
  const felt = h("div", { class: "felt" }, top, question.elements);
  const links = round.drills.map((other) => ({ link: `train/${other.drill}`, title: other.title }));
  const element = h(
    "div",
    { class: `page train ${drill}-drill` },
    tabs(_("Drills"), links, round.current),
    h("div", { class: "drill" }, h("div", {}, felt, feedback), heatMapPanel(round)),
  );
  shortcuts(element, signal);
  return element;
}

export const trainScreen = { open: openRound, view, translate: translateRound };
