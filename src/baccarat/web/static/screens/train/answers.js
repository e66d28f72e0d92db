// A question's answers: choices to press, or an amount to type.

import { button } from "../../components/button.js";
import { field, form, textBoxFor } from "../../components/fields.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { giveAnswer } from "./round.js";

/** @import { Round } from "./round.js" */

/**
 * @param {Round} round
 * @param {Api.Choice} choice
 */
function choiceButton(round, { answer, label, key }) {
  return button(
    [label, key !== label && h("kbd", { "aria-hidden": true }, key)],
    (event) => event.detail < 2 && giveAnswer(round, answer),
    { class: "button choice", "aria-keyshortcuts": key.toUpperCase(), "data-answer": answer },
  );
}

/** @param {Round} round */
function amountForm(round) {
  const amount = textBoxFor(round, "typed", {
    inputmode: "decimal",
    required: true,
    maxlength: 30,
  });
  return form(
    () => giveAnswer(round, round.typed),
    { class: "row" },
    field(_("It wins"), amount),
    h("button", { class: "button primary" }, _("Check answer")),
  );
}

/**
 * @param {Round} round
 * @param {Api.Question} question
 */
export function answerControls(round, { choices }) {
  return choices.length ? choices.map((choice) => choiceButton(round, choice)) : amountForm(round);
}

/**
 * @param {HTMLElement} answers
 * @param {Api.Verdict} verdict
 */
export function markAnswers(answers, { correct, given, solution }) {
  for (const control of answers.querySelectorAll("button")) {
    control.ariaDisabled = "true";
    control.classList.toggle("right", control.dataset.answer === solution);
    control.classList.toggle("wrong", !correct && control.dataset.answer === given);
  }
}
