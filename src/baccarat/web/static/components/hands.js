// The two hands on the felt.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { sideName, SIDES } from "../lib/sides.js";
import { cardBack, cardPicture } from "./card.js";

/** @param {Side} side */
function handView(side) {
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
   * @param {Api.Frame | null} frame Null leaves out the total and every other hint.
   * @param {Side | null} [faceDown] The cards still to come lie face down, and this hand's is next.
   */
  function show(cards, frame, faceDown) {
    slots.forEach((slot, place) => {
      // A card that is already there stays, so that only a new one moves.
      const due = (faceDown ?? frame?.next) === side && place === cards.length;
      const lying = cards[place] ?? (faceDown && (due || place < 2) ? "back" : "");
      if (slot.dataset.lying !== lying) {
        slot.dataset.lying = lying;
        fill(slot, lying === "back" ? cardBack() : lying && cardPicture(lying));
      }
      slot.classList.toggle("due", due);
    });
    fill(total, frame && cards.length > 0 && frame[side].total);
    fill(badge, frame?.winner === side && _("Winner"), frame?.winner === "tie" && _("Tie"));
    element.classList.toggle("won", frame?.winner === side);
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
    /** @type {(frame: Api.Frame | null, faceDown?: Side | null) => void} */
    show: (frame, faceDown) =>
      SIDES.forEach((side, i) => hands[i].show(frame?.[side].cards ?? [], frame, faceDown)),
    /** @param {Record<Side, string[]>} cards */
    showBare: (cards) => SIDES.forEach((side, i) => hands[i].show(cards[side], null)),
  };
}
