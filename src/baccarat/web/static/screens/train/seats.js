// Draws the seats in the full-table drill. Each seat has a stack of chips for each of its bets, and
// a box that shows the commission that it owes.

import { button } from "../../components/button.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, money, toCents } from "../../lib/money.js";
import { WINNERS } from "../../lib/sides.js";

/** The chip values in cents, from the largest. */
const CHIPS = [100_000n, 50_000n, 10_000n, 2500n, 500n, 100n];
const MAX_CHIPS_DRAWN = 10;

/**
 * Draw an amount as a stack of chips, with the largest at the bottom.
 * @param {bigint} cents
 */
function chipStack(cents) {
  const chips = [];
  for (const chip of CHIPS) {
    for (; cents >= chip && chips.length < MAX_CHIPS_DRAWN; cents -= chip)
      chips.push(h("i", { class: `of-${chip / 100n}` }));
  }
  return h("span", { class: "chips", "aria-hidden": true }, chips);
}

/**
 * Return whether this choice's button belongs beside a stack, as "take 3" and "pay 3" do.
 * @param {Api.Choice} choice
 */
export function isAtStack({ answer }) {
  return /^(take|pay) \d/.test(answer);
}

/**
 * Return the button to focus after an answer at a stack: the same action at the next stack, or at
 * the first stack after the last.
 * @param {HTMLElement} seats
 * @param {string} move The latest answer at a stack, such as "take 3".
 */
export function followingMove(seats, move) {
  const [verb, number] = move.split(" ");
  const same = [...seats.querySelectorAll("button")].filter(({ dataset }) =>
    dataset.answer?.startsWith(`${verb} `),
  );
  const later = same.find(({ dataset }) => Number(dataset.answer?.split(" ")[1]) > Number(number));
  return later ?? same.at(0);
}

/**
 * @param {Pick<Api.Question, "seats" | "choices">} question
 * @param {(answer: string) => unknown} give
 */
export function seatsView({ seats, choices }, give) {
  /** @param {Api.Stack} stack */
  function stackView({ number, bet, title, stake, state, paid, current }) {
    const actions = Object.entries({ take: _("Take"), pay: _("Pay") }).map(([verb, word]) => {
      const choice = choices.find(({ answer }) => answer === `${verb} ${number}`);
      const attributes = {
        class: "button slim choice",
        "aria-label": choice?.label,
        "data-answer": choice?.answer,
      };
      return choice && button(word, (event) => event.detail < 2 && give(choice.answer), attributes);
    });
    return h(
      "li",
      {
        class: `stack ${state} ${WINNERS.find((side) => side === bet) ?? ""}`,
        "aria-current": current ? "true" : null,
      },
      chipStack(toCents(stake)),
      h("span", { class: "staked" }, h("span", {}, title), h("b", {}, brief(toCents(stake)))),
      h(
        "span",
        { class: "actions" },
        actions,
        state === "taken" && _("Taken"),
        paid && `+${money(paid)}`,
      ),
    );
  }
  const seatView = (/** @type {Api.Seat} */ { seat, box, stacks }) =>
    h(
      "li",
      { class: "seat" },
      h(
        "p",
        {},
        h("b", {}, _("Seat {seat}", { seat })),
        toCents(box) > 0n &&
          h("span", { class: "box" }, _("owes {amount}", { amount: money(box) })),
      ),
      h("ul", {}, stacks.map(stackView)),
    );
  return seats.length > 0 && h("ol", { class: "seats" }, seats.map(seatView));
}
