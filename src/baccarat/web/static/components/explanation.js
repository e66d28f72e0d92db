// Presents the server's explanation of a coup, on screen and for screen readers. The server sends
// one frame for each card. A frame holds the hands and the explanatory notes as they stand after
// that card.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { money, toCents } from "../lib/money.js";

const MOST_LOSSES_LISTED = 2;

/**
 * List a frame's notes. The last frame also gets the result and the payouts.
 * @param {Api.Frame} frame
 * @param {Api.Settlement[]} bets
 */
export function notesList(frame, bets) {
  const notes = frame.notes.map(({ side, kind, text }) =>
    h("li", { class: `${side} ${kind}-note` }, text),
  );
  return h(
    "ol",
    { class: "notes" },
    notes,
    frame.winner && [h("li", { class: "result-note" }, frame.result), ...payoutNotes(bets)],
  );
}

/**
 * List the payouts. If many bets lost, their lines are collapsed under one total.
 * @param {Api.Settlement[]} bets
 */
function payoutNotes(bets) {
  const note = (/** @type {Api.Settlement} */ { status, explanation, multiplier = 1 }) =>
    h("li", { class: `payout-note ${status} ${multiplier > 1 ? "multiplied" : ""}` }, explanation);
  const lost = bets.filter(({ status }) => status === "lose");
  if (lost.length <= MOST_LOSSES_LISTED) return bets.map(note);
  const amount = money(lost.reduce((total, { net }) => total - toCents(net), 0n));
  const summary = h(
    "summary",
    {},
    _("{count} bets lose {amount} in all.", { count: lost.length, amount }),
  );
  return [
    ...bets.filter((bet) => !lost.includes(bet)).map(note),
    h(
      "li",
      { class: "payout-note lose" },
      h("details", {}, summary, h("ol", { class: "notes" }, lost.map(note))),
    ),
  ];
}

/**
 * Return the sentences to announce when the number of face-up cards goes from `before` to `shown`.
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
