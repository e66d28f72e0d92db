// A coup's explanation, to read and to hear.

import { h } from "../lib/dom.js";

/**
 * @param {Api.Frame} frame
 * @param {Api.Settlement[]} bets
 */
export function notesList(frame, bets) {
  const notes = frame.notes.map(({ side, kind, text }) =>
    h("li", { class: `${side} ${kind}-note` }, text),
  );
  const paid = frame.winner ? bets : [];
  return h(
    "ol",
    { class: "notes" },
    notes,
    frame.winner && h("li", { class: "result-note" }, frame.result),
    paid.map(({ status, explanation }) => h("li", { class: `payout-note ${status}` }, explanation)),
  );
}

/**
 * What a screen reader has not yet heard when `shown` cards are out, having heard `before`.
 * @param {Coup} coup
 * @param {number} before
 * @param {number} shown
 */
export function newSentences(coup, before, shown) {
  const frame = coup.frames[shown - 1];
  const heard = new Set(coup.frames[before - 1]?.notes.map((note) => note.text));
  const fresh = frame.notes.map((note) => note.text).filter((text) => !heard.has(text));
  return frame.winner
    ? [...fresh, frame.result, ...coup.bets.map((bet) => bet.explanation)]
    : fresh;
}
