// Draws Player's and Banker's hands on the felt, each with its cards, its total and whether it won.

import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { printedAt } from "../lib/printed.js";
import { sideName, SIDES } from "../lib/sides.js";
import { cardBack, cardPicture, printedCardPicture } from "./card.js";

/**
 * @param {Side} side
 * @param {Api.TableRules["printed"]} printed
 */
function handView(side, printed) {
  const onFelt = [0, 2].map((position) => printedAt(printed, position + SIDES.indexOf(side)));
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
   * Draw this hand's cards.
   * @param {string[]} cards
   * @param {Api.Frame | null} frame If it is null, the total and every other hint are left out.
   * @param {Side | null} [faceDown] During a squeeze, the hand that gets the next card. The cards
   *   that are still to come are then drawn face down.
   */
  function show(cards, frame, faceDown) {
    slots.forEach((slot, place) => {
      // A slot is redrawn only if its card has changed, so that only a new card is animated.
      const due = (faceDown ?? frame?.next) === side && place === cards.length;
      const card = cards[place] ?? onFelt[place];
      const content = card ?? (faceDown && (due || place < 2) ? "back" : "");
      if (slot.dataset.lying !== content) {
        slot.dataset.lying = content;
        const picture = onFelt[place] ? printedCardPicture : cardPicture;
        fill(slot, card ? picture(card) : content && cardBack());
      }
      slot.querySelector(".multiplier")?.remove();
      const multiplier = frame?.multipliers?.[cards[place]];
      if (multiplier) slot.append(h("b", { class: "multiplier" }, `×${multiplier}`));
      slot.classList.toggle("due", due);
    });
    // A printed second card is in view before it is counted, and the total would then look wrong.
    const isAllCounted = cards.length > (onFelt[1] ? 1 : 0);
    fill(total, frame && isAllCounted && frame[side].total);
    fill(badge, frame?.winner === side && _("Winner"), frame?.winner === "tie" && _("Tie"));
    element.classList.toggle("won", frame?.winner === side);
  }
  return { element, show };
}

/** @param {Api.TableRules["printed"]} [printed] The cards that are printed on the table's felt. */
export function handsView(printed = {}) {
  const hands = SIDES.map((side) => handView(side, printed));
  return {
    element: h(
      "div",
      { class: "hands" },
      hands.map((hand) => hand.element),
    ),
    /** @type {(frame: Api.Frame | null, faceDown?: Side | null) => void} */
    show: (frame, faceDown) =>
      SIDES.forEach((side, i) => hands[i].show(frame?.[side].cards ?? [], frame, faceDown)),
    /**
     * Show only the cards, with no totals or winner, as a training question needs.
     * @param {Record<Side, string[]>} cards
     */
    showBare: (cards) => SIDES.forEach((side, i) => hands[i].show(cards[side], null)),
  };
}
