// The controls with which a question is answered: a button for each choice, or a box for an amount.

import { button } from "../../components/button.js";
import { field, form, numberBoxFor } from "../../components/fields.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { isAtStack } from "./seats.js";

/** @typedef {(answer: string) => unknown} GiveAnswer */

/**
 * @param {GiveAnswer} give
 * @param {Api.Choice} choice
 */
function choiceButton(give, { answer, label, key }) {
  return button(
    [label, key !== label && h("kbd", { "aria-hidden": true }, key)],
    (event) => event.detail < 2 && give(answer),
    { class: "button choice", "aria-keyshortcuts": key.toUpperCase(), "data-answer": answer },
  );
}

/** @type {(state: { typed: string }, give: GiveAnswer, label: string) => HTMLElement} */
function amountForm(state, give, label) {
  const amount = numberBoxFor(state, "typed", {
    required: true,
    maxlength: 30,
  });
  return form(
    () => give(state.typed),
    { class: "row" },
    field(label, amount),
    h("button", { class: "button primary" }, _("Check answer")),
  );
}

/**
 * Build the answer controls. Choices that belong to a stack of chips are left to seats.js.
 * @param {{ typed: string }} state
 * @param {Pick<Api.Question, "choices" | "seats">} question
 * @param {GiveAnswer} give
 */
export function answerControls(state, { choices, seats }, give) {
  if (!choices.length) return amountForm(state, give, seats.length ? _("Amount") : _("It wins"));
  const buttons = choices
    .filter((choice) => !isAtStack(choice))
    .map((choice) => choiceButton(give, choice));
  buttons.forEach((control, step) => control.style.setProperty("--step", String(step)));
  return buttons;
}

/**
 * Disable the buttons in `answers`, and mark the correct answer and any wrong one that was given.
 * @param {HTMLElement} answers
 * @param {Pick<Api.Verdict, "correct" | "given" | "solution">} verdict
 */
export function markAnswers(answers, { correct, given, solution }) {
  for (const control of answers.querySelectorAll("button")) {
    control.ariaDisabled = "true";
    control.classList.toggle("right", control.dataset.answer === (correct ? given : solution));
    control.classList.toggle("wrong", !correct && control.dataset.answer === given);
  }
}
