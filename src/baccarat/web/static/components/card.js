// Draws playing cards in SVG, on a face of 100 by 140 units with its origin at the centre.
//
// A card is a string of its rank and suit, like "Th" for the ten of hearts, or just "T" if the suit
// is not known. Pips are the suit symbols in the middle, and the index is the rank and suit in a
// corner.

import { h, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

export const RANKS = [..."A23456789TJQK"];

/**
 * The SVG path of each suit's symbol. Each fits a square from -10 to 10.
 * @type {Record<string, string>}
 */
const SUITS = {
  s: "M0-10C3-5 9-2.5 9 2.2C9 7 3.5 7.8 1 4.3C1.2 7 2 8.8 3.5 10H-3.5C-2 8.8-1.2 7-1 4.3C-3.5 7.8-9 7-9 2.2C-9-2.5-3-5 0-10Z",
  h: "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10.3-1.8-11 0-4.8C1.8-11 9.5-10.3 9.5-4.2C9.5 1 3 5 0 10Z",
  d: "M0-10.5Q3.5-4.7 8.2 0Q3.5 4.7 0 10.5Q-3.5 4.7-8.2 0Q-3.5-4.7 0-10.5Z",
  c: "M-2.9-1.9A4.6 4.6 0 1 1 2.9-1.9A4.6 4.6 0 1 1 1 4C1.2 7 2 8.8 3.5 10H-3.5C-2 8.8-1.2 7-1 4A4.6 4.6 0 1 1-2.9-1.9Z",
};
/**
 * For each rank, the y positions of the pips in the two outer columns, and then in the middle
 * column.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: [[], [-34, 34]],
  3: [[], [-34, 0, 34]],
  4: [[-34, 34], []],
  5: [[-34, 34], [0]],
  6: [[-34, 0, 34], []],
  7: [[-34, 0, 34], [-17]],
  8: [
    [-34, 0, 34],
    [-17, 17],
  ],
  9: [[-39, -13, 13, 39], [0]],
  T: [
    [-39, -13, 13, 39],
    [-26, 26],
  ],
};
/**
 * The SVG paths that stand for the court cards' pictures: a pennant, a tiara and a crown.
 * @type {Record<string, string>}
 */
const EMBLEMS = {
  J: "M-11 12V-14H-8V-12H14L8-5L14 2H-8V12Z",
  Q: "M-12 11L-15-5Q-8 3-6-3Q-3-4 0-14Q3-4 6-3Q8 3 15-5L12 11Q0 7-12 11Z",
  K: "M-13 12V8H13V12ZM-13 6L-16-9L-7-2L-1.5-9V-11H-4V-14H-1.5V-17H1.5V-14H4V-11H1.5V-9L7-2L16-9L13 6Z",
};

/** @param {string} card */
export function rankFace(card) {
  return card[0] === "T" ? "10" : card[0];
}

/**
 * Return the card as short text, like "10♥".
 * @param {string} card
 */
export function cardFace(card) {
  return rankFace(card) + ({ s: "♠", h: "♥", d: "♦", c: "♣" }[card[1]] ?? "");
}

/**
 * Return the card in words, for screen readers.
 * @param {string} card
 */
export function cardName(card) {
  const named = { A: _("ace"), J: _("jack"), Q: _("queen"), K: _("king") }[card[0]];
  // Finnish writes a suit and a named rank as one word, but needs a space before a numeral.
  const rank = named ?? ` ${rankFace(card)}`;
  const names = {
    s: _("{rank} of spades", { rank }),
    h: _("{rank} of hearts", { rank }),
    d: _("{rank} of diamonds", { rank }),
    c: _("{rank} of clubs", { rank }),
  };
  return names[/** @type {keyof typeof names} */ (card[1])]?.trim() ?? rank.trim();
}

/**
 * Draw one suit symbol at (x, y).
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale A negative scale turns the pip upside down.
 */
function pip(suit, x, y, scale) {
  return svg("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * Return what shows first when the card's long edge is lifted: a number of pips, or "frame" for a
 * court card.
 * @param {string} card
 */
export function edgeOf([rank]) {
  return rank in EMBLEMS ? "frame" : (PIPS[rank]?.[0].length ?? 0);
}

/**
 * Draw the middle of the card: its pips, its emblem, or its rank if the suit is not known.
 * @param {string} card
 */
export function cardCentre(card) {
  const [rank, suit] = card;
  if (!suit) return [svg("text", { y: 18, class: "rank lone" }, rankFace(card))];
  if (rank in EMBLEMS) {
    const frame = svg("rect", { x: -22, y: -42, width: 44, height: 84, rx: 5, class: "frame" });
    return [
      frame,
      svg("path", { d: EMBLEMS[rank], transform: "translate(0 -16)", class: "emblem" }),
      pip(suit, 0, 19, 1.25),
    ];
  }
  if (rank === "A") return [pip(suit, 0, 0, 2.4)];
  const [outer, inner] = PIPS[rank];
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    pip(suit, x, y, y > 0 ? -0.78 : 0.78);
  return [...outer.flatMap((y) => [at(-12.5, y), at(12.5, y)]), ...inner.map((y) => at(0, y))];
}

/**
 * Draw the rank and suit in the top left corner, rotated by `turn` degrees about the centre.
 * @type {(card: string, turn: number) => SVGElement}
 */
export function cornerIndex(card, turn) {
  return svg(
    "g",
    { transform: `rotate(${turn})` },
    svg("text", { x: -36.5, y: -43, class: card[0] === "T" ? "rank ten" : "rank" }, rankFace(card)),
    card[1] && pip(card[1], -36.5, -30, 0.66),
  );
}

/** @param {string} card */
export function colourOf(card) {
  return card[1] === "h" || card[1] === "d" ? "red" : "black";
}

export function cardBack() {
  return h("div", { class: "card-back", role: "img", "aria-label": _("A card, face down") });
}

/**
 * Draw a card face up.
 * @param {string} card The card, like "Th", or "T" if the suit is not known.
 */
export function cardPicture(card) {
  return svg(
    "svg",
    {
      class: `card ${colourOf(card)}`,
      viewBox: "-50 -70 100 140",
      role: "img",
      "aria-label": cardName(card),
      "data-card": card,
    },
    cornerIndex(card, 0),
    card[1] && cornerIndex(card, 180),
    cardCentre(card),
  );
}

/**
 * Draw a card that is printed on the felt.
 * @param {string} card
 */
export function printedCardPicture(card) {
  const picture = cardPicture(card);
  picture.setAttribute("class", "card printed");
  picture.setAttribute("aria-label", _("{card}, printed on the felt", { card: cardName(card) }));
  return picture;
}
