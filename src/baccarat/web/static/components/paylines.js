// Shows a bet's paylines. A payline is one condition of a bet, with what the bet pays when it
// holds.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { brief, times } from "../lib/money.js";

/**
 * Return a warning if the bet can lose more than its stake, and otherwise false.
 * @param {Api.Bet} bet
 */
export function riskWarning({ worst_loss: worst }) {
  const hundredths = times(100n, worst);
  return (
    hundredths > 100n &&
    h("span", { class: "risk" }, _("can lose {times} × the stake", { times: brief(hundredths) }))
  );
}

/** @param {Api.Bet} bet */
export function paylineWords({ lines }) {
  return lines.map((line) =>
    h("span", { class: "small payline" }, `${line.description} → ${line.label}`),
  );
}

/** @param {Api.Bet[]} bets */
export function paylinesList(bets) {
  const entry = (/** @type {Api.Bet} */ bet) =>
    h("div", {}, h("dt", {}, bet.title), h("dd", {}, paylineWords(bet)));
  return h("dl", { class: "paylines" }, bets.map(entry));
}
