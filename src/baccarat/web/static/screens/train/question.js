// Shows a question on the felt: its cards, its prompt, its answers and any seats. Drills, exams and
// the lessons' quizzes all use it.

import { button } from "../../components/button.js";
import { cardName, cardPicture } from "../../components/card.js";
import { handsView } from "../../components/hands.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { sideName, SIDES } from "../../lib/sides.js";
import { whenNew } from "../../lib/state.js";
import { answerControls, markAnswers } from "./answers.js";
import { followingMove, seatsView } from "./seats.js";

/** @typedef {Omit<Api.Question, "id" | "drill"> & { drill: string }} QuestionContent */

/** @param {QuestionContent} question */
export function announceQuestion(question) {
  const cards = (/** @type {Side} */ side) => question[side].map(cardName).join(", ");
  const hands = question.banker.length
    ? SIDES.map((side) => `${sideName(side)}: ${cards(side)}.`)
    : [cards("player")];
  announce(...hands, question.prompt);
}

/**
 * Build the view. Its `pose` shows a question, `mark` shows the verdict on the answer, and `invite`
 * shows a start button in place of a question.
 * @param {{ typed: string, restored?: boolean }} state If `restored` is set, showing a question
 *   does not move the focus.
 * @param {(answer: string) => unknown} give
 */
export function questionView(state, give) {
  const hands = handsView();
  const [cards, prompt] = [h("div", { class: "drill-cards" }), h("p", { class: "dealer-line" })];
  const [answers, seats] = [h("div", { class: "answers", tabindex: -1 }), h("div")];
  const posed = h("div", { class: "posed" }, cards, prompt, answers);
  /**
   * The choices of the question that is shown.
   * @type {Api.Choice[]}
   */
  let choices = [];
  /** The latest answer that was given at a stack in this coup, such as "take 3". */
  let move = "";
  const giveAtStack = (/** @type {string} */ answer) => give((move = answer));

  /**
   * Scroll the stack that contains `part` out from under the question, which sticks above the
   * seats.
   * @param {Element | null} part
   */
  function scrollStackIntoView(part) {
    seats.style.setProperty("--question-height", `${posed.offsetHeight}px`);
    part?.closest(".stack")?.scrollIntoView({ block: "nearest" });
  }
  seats.addEventListener("focusin", () =>
    scrollStackIntoView(seats.querySelector(":focus-visible")),
  );

  const pose = whenNew((/** @type {QuestionContent} */ question) => {
    choices = question.choices;
    const atSeats = seats.childElementCount > 0;
    hands.showBare(question);
    if (!question.banker.length && !question.seats.length) {
      fill(
        cards,
        question.player.length > 0 &&
          h(
            "div",
            { class: "lone-hand" },
            question.player.map((card) => cardPicture(card)),
          ),
      );
    } else if (!cards.contains(hands.element)) fill(cards, hands.element);
    fill(prompt, question.prompt);
    fill(answers, answerControls(state, question, give)).dataset.drill = question.drill;
    fill(seats, seatsView(question, giveAtStack));
    if (!question.player.length) move = "";
    if (state.restored) return;
    const next = answers.querySelector("input") ?? (move && followingMove(seats, move));
    (next || answers).focus({ preventScroll: true });
    // While the user is settling the seats of one coup, do not scroll back to the top.
    if (atSeats && question.player.length) {
      scrollStackIntoView(seats.querySelector("[aria-current]"));
      posed.scrollIntoView({ block: "nearest" });
    } else {
      const felt = cards.closest(".felt");
      felt?.scrollIntoView({ block: question.seats.length ? "start" : "nearest" });
    }
  });

  /** @type {(headline: string, words: string, verb: string, begin: () => unknown) => HTMLElement} */
  function invite(headline, words, verb, begin) {
    const start = button(verb, begin, { class: "button primary" });
    fill(cards, h("p", { class: "headline" }, headline));
    fill(prompt, words);
    fill(answers, start).dataset.drill = "";
    fill(seats);
    return start;
  }

  /** @param {Parameters<typeof markAnswers>[1] & { seats?: Api.Seat[] }} verdict */
  function mark(verdict) {
    if (verdict.seats?.length) fill(seats, seatsView({ seats: verdict.seats, choices }, give));
    [answers, seats].forEach((part) => markAnswers(part, verdict));
  }
  return {
    elements: [posed, seats],
    pose,
    invite,
    mark,
  };
}
