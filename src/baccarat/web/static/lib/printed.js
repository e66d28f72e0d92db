// Finds the cards that a table has printed on its felt. They are there before the deal, so they are
// never face down and do not come from the shoe.

/** The first four places of a coup in dealing order, as a table's `printed` names them. */
const OPENING_PLACES = ["p1", "b1", "p2", "b2"];

/**
 * Return the printed card at a position of the coup, counting from 0 in dealing order.
 * @param {Api.TableRules["printed"]} printed
 * @param {number} position
 * @returns {string | undefined}
 */
export function printedAt(printed, position) {
  return printed[OPENING_PLACES[position]];
}

/**
 * Return how many of a coup's first `count` cards come from the shoe.
 * @param {Api.TableRules["printed"]} printed
 * @param {number} count
 */
export function countFromShoe(printed, count) {
  return count - OPENING_PLACES.slice(0, count).filter((place) => printed[place]).length;
}

/**
 * Return how many of a coup's cards are face up once `fromShoe` cards have come from the shoe. A
 * printed card counts as soon as the cards before it are there.
 * @param {Api.TableRules["printed"]} printed
 * @param {number} fromShoe
 */
export function countWithPrinted(printed, fromShoe) {
  let count = fromShoe;
  while (countFromShoe(printed, count + 1) <= fromShoe) count++;
  return count;
}
