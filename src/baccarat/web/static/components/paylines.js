// What wins a bet, and what it pays.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { brief, times } from "../lib/money.js";

/** A warning, for a bet that can lose more than its stake. @param {Api.Bet} bet */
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
