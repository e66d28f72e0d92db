// What wins a bet, and what it pays.

import { h } from "../lib/dom.js";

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
