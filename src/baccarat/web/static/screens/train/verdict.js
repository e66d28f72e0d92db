// Shows whether an answer was right and why, and the round's marks so far.

import { button } from "../../components/button.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { finishRound, nextQuestion } from "./round.js";

/** @import { Round } from "./round.js" */

/**
 * @param {Round} round
 * @param {Api.Verdict} verdict
 */
export function verdictPanel(round, { correct, message, explanation }) {
  const onward =
    round.marks.length === round.length
      ? button(_("See the result"), () => finishRound(round), { class: "button primary" })
      : button(_("Next question"), () => nextQuestion(round), { class: "button primary" });
  return markedPanel({ correct, message, explanation }, onward);
}

/**
 * Build the panel that says whether an answer was right, and explains why.
 * @param {Pick<Api.Verdict, "correct" | "message" | "explanation">} verdict
 * @param {HTMLElement} onward The button that goes on to the next question.
 */
export function markedPanel({ correct, message, explanation }, onward) {
  const sign = h("b", { "aria-hidden": true }, correct ? "✓ " : "✕ ");
  const working = explanation.map((sentence) => h("li", {}, sentence));
  return h(
    "div",
    { class: `panel ${correct ? "right" : "wrong"}` },
    h("div", { class: "verdict" }, h("p", {}, sign, message), onward),
    h("ol", { class: "notes" }, working),
  );
}

/**
 * Draw one dot for each question of the round: right, wrong or not asked yet.
 * @param {Round} round
 */
export function scorecardDots({ marks, length }) {
  return Array.from({ length }, (_none, i) => {
    const [kind, sign, words] = !marks[i]
      ? ["", "", _("Not asked yet")]
      : marks[i].correct
        ? ["right", "✓", _("Right")]
        : ["wrong", "✕", _("Wrong")];
    return h(
      "li",
      { class: kind },
      h("span", { "aria-hidden": true }, sign),
      h("span", { class: "spoken" }, words),
    );
  });
}
