// Shows a bet's paylines. A payline is one condition of a bet, with what the bet pays when it
// holds.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { brief, minus, times } from "../lib/money.js";

/**
 * Return a warning if the bet can lose more than its stake and fee, and otherwise false.
 * @param {Api.Bet} bet
 */
export function riskWarning({ worst_loss: worst, fee }) {
  const hundredths = times(100n, worst);
  return (
    times(100n, minus(worst, fee)) > 100n &&
    h("span", { class: "risk" }, _("can lose {times} × the stake", { times: brief(hundredths) }))
  );
}

/** @param {Api.Bet} bet */
export function paylineWords({ lines, terms }) {
  return [...lines.map((line) => `${line.description} → ${line.label}`), ...terms].map((words) =>
    h("span", { class: "small payline" }, words),
  );
}

/**
 * @param {Api.Bet[]} bets
 * @param {string[]} differences How the table differs from the standard game.
 */
export function paylinesList(bets, differences) {
  const entry = (/** @type {Api.Bet} */ bet) =>
    h("div", {}, h("dt", {}, bet.title), h("dd", {}, paylineWords(bet)));
  return h(
    "div",
    { class: "paylines" },
    differences.map((sentence) => h("p", {}, sentence)),
    h("dl", { class: "paylines" }, bets.map(entry)),
  );
}
