// A coup on the felt, and its explanation.

import { fill, h } from "../lib/dom.js";
import { _, sideName } from "../lib/i18n.js";
import { cardPicture } from "./card.js";

/** @type {Side[]} */
export const SIDES = ["player", "banker"];
/** @type {Winner[]} */
export const WINNERS = ["player", "banker", "tie"];

/** @param {Side} side */
export function handView(side) {
  const slots = ["first", "second", "third"].map((place) => h("div", { class: `slot ${place}` }));
  const total = h("span", { class: "total" });
  const badge = h("span", { class: "badge" });
  const heading = h(
    "div",
    { class: "hand-title" },
    badge,
    h("span", { class: "name" }, sideName(side)),
    total,
  );
  const element = h(
    "div",
    { class: `hand ${side}`, role: "group", "aria-label": sideName(side) },
    heading,
    h("div", { class: "cards" }, slots),
  );

  /**
   * @param {string[]} cards
   * @param {Hands | null} coup Null leaves out the total and every other hint.
   */
  function show(cards, coup) {
    slots.forEach((slot, place) => {
      // A card that is already there stays, so that only a new one moves.
      if (slot.firstElementChild?.getAttribute("data-card") !== cards[place]) {
        fill(slot, cards[place] && cardPicture(cards[place]));
      }
      slot.classList.toggle("due", coup?.next === side && place === cards.length);
    });
    fill(total, coup && cards.length > 0 && coup[side].total);
    fill(badge, coup?.winner === side && _("Winner"), coup?.winner === "tie" && _("Tie"));
    element.classList.toggle("won", coup?.winner === side);
  }
  return { element, show };
}

export function handsView() {
  const hands = SIDES.map(handView);
  return {
    element: h(
      "div",
      { class: "hands" },
      hands.map((hand) => hand.element),
    ),
    /** @param {Hands | null} coup */
    show: (coup) => SIDES.forEach((side, i) => hands[i].show(coup?.[side].cards ?? [], coup)),
    /** @param {Record<Side, string[]>} cards */
    showBare: (cards) => SIDES.forEach((side, i) => hands[i].show(cards[side], null)),
  };
}

/**
 * @param {Frame} frame
 * @param {Settlement[]} bets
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

/** Cards on felt with the explanation under them, for the screens that teach. */
export function exampleView() {
  const hands = handsView();
  const line = h("p", { class: "dealer-line" });
  const notes = h("div", { class: "example-notes" });
  return {
    element: h(
      "div",
      { class: "example" },
      h("div", { class: "felt" }, hands.element, line),
      notes,
    ),
    /**
     * @param {Coup | null} coup
     * @param {number} [shown]
     */
    show(coup, shown = coup?.frames.length ?? 0) {
      const frame = coup?.frames[shown - 1] ?? null;
      hands.show(frame);
      fill(line, frame?.result);
      fill(notes, coup && frame && notesList(frame, coup.bets));
    },
  };
}
