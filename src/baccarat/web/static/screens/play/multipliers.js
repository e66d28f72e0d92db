// The row of cards that have a multiplier in the displayed coup, at a table that draws them. Each
// lights up once the same card has been dealt face up.

import { cardFace, cardName, colourOf } from "../../components/card.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { displayedCoup, showsCoupBets } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** A longer list would keep a screen reader talking while the cards are dealt. */
const MOST_ANNOUNCED = 10;

/** @type {(card: string, value: number) => string} */
function multiplierWords(card, value) {
  return _("{card}, multiplier {value}", { card: cardName(card), value });
}

/**
 * Return what a screen reader says of a coup's multipliers when the bets close.
 * @param {Record<string, number>} multipliers
 */
export function drawnAnnouncement(multipliers) {
  const drawn = Object.entries(multipliers);
  if (!drawn.length) return _("No card has a multiplier in this coup.");
  if (drawn.length > MOST_ANNOUNCED) {
    const count = drawn.length;
    return _("{count} cards have a multiplier. They are listed above the hands.", { count });
  }
  const cards = drawn.map(([card, value]) => multiplierWords(card, value)).join("; ");
  return _("These cards have a multiplier in this coup: {cards}.", { cards });
}

/** @type {(card: string, value: number, isDealt: boolean) => HTMLElement} */
function drawnCard(card, value, isDealt) {
  const words = multiplierWords(card, value);
  return h(
    "li",
    { class: `${colourOf(card)} ${isDealt ? "lit" : ""}`, "data-drawn": card },
    h("span", { "aria-hidden": true }, cardFace(card)),
    h("b", { "aria-hidden": true }, `×${value}`),
    h("span", { class: "spoken" }, isDealt ? _("{card} (dealt)", { card: words }) : words),
  );
}

/**
 * @param {Record<string, number> | undefined} multipliers
 * @param {string[]} faceUp
 */
function drawnList(multipliers, faceUp) {
  if (!multipliers) return h("p", {}, _("The multipliers are drawn after the bets close."));
  const drawn = Object.entries(multipliers);
  if (!drawn.length) return h("p", {}, _("No card has a multiplier in this coup."));
  return h(
    "ul",
    {},
    drawn.map(([card, value]) => drawnCard(card, value, faceUp.includes(card))),
  );
}

/** @param {TableState} state */
export function multipliersView(state) {
  const element = h("div", {
    class: "multipliers",
    hidden: !state.table.rules.has_multipliers,
    tabindex: 0,
    role: "group",
    "aria-label": _("Multipliers of this coup"),
  });
  // The row is cleared when new stakes are placed, since it says nothing about the next coup.
  const shownCoup = () => (showsCoupBets(state) ? displayedCoup(state) : null);
  const draw = whenNew(() => {
    const { coup, shown = 0 } = shownCoup() ?? {};
    const faceUp = coup?.cards.slice(0, shown) ?? [];
    fill(element, drawnList(coup?.multipliers, faceUp));
    // A long row scrolls sideways, so bring the latest card that lit up into view.
    const latest = faceUp.findLast((card) => coup?.multipliers?.[card]);
    const lit = element.querySelector(`[data-drawn="${latest}"]`);
    element.scrollLeft = lit instanceof HTMLElement ? lit.offsetLeft - element.clientWidth / 2 : 0;
  });
  return { element, show: () => draw(`${shownCoup()?.coup.serial} ${shownCoup()?.shown}`) };
}
