// Chooses the chips that a table offers, and their colours.

import { toCents } from "../../lib/money.js";
import { recall } from "../../lib/storage.js";

/** The usual chip values, in cents. */
const CHIPS = [1n, 5n, 25n, 100n, 500n, 1000n, 5000n, 25_000n, 100_000n].map(
  (units) => units * 100n,
);

const CHIPS_IN_RACK = 5;

/**
 * Return the values of the rack's chips: the smallest usual ones within the table's limits. The
 * table's minimum comes first if it is above the smallest usual chip, or if no usual chip fits.
 * @param {Api.TableRules} rules
 */
export function chipsFor(rules) {
  const [low, high] = [toCents(rules.minimum), toCents(rules.maximum)];
  const fitting = CHIPS.filter((chip) => chip >= low && chip <= high);
  const chips = low > CHIPS[0] || !fitting.length ? [low, ...fitting] : fitting;
  return [...new Set(chips)].slice(0, CHIPS_IN_RACK);
}

/**
 * Return the chip to select at first: the one last used, if it is within this table's limits.
 * @param {Api.TableRules} rules
 */
export function firstChip(rules) {
  const last = BigInt(recall("chip", "2500"));
  const fits = last >= toCents(rules.minimum) && last <= toCents(rules.maximum);
  return fits ? last : chipsFor(rules)[0];
}

/**
 * Return the CSS class that colours an amount. It is that of the largest chip that fits in the
 * amount, but a custom chip that the user has chosen keeps its own colour.
 * @param {Api.TableRules} rules
 * @param {bigint} cents
 * @param {bigint} chosen
 */
export function chipColour(rules, cents, chosen) {
  const chips = chipsFor(rules);
  const place =
    cents === chosen ? chips.indexOf(cents) : chips.findLastIndex((chip) => chip <= cents);
  return place < 0 ? "other" : `c${place}`;
}
