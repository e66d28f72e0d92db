// Which chips a table has.

import { toCents } from "../../lib/money.js";
import { recall } from "../../lib/storage.js";

const CHIPS = [1n, 5n, 25n, 100n, 500n, 1000n, 5000n, 25_000n, 100_000n].map(
  (units) => units * 100n,
);

/** @param {Api.TableRules} rules */
export function chipsFor(rules) {
  const [low, high] = [toCents(rules.minimum), toCents(rules.maximum)];
  const fitting = CHIPS.filter((chip) => chip >= low && chip <= high);
  return [...new Set(low > CHIPS[0] || !fitting.length ? [low, ...fitting] : fitting)].slice(0, 5);
}

/** The chip last used, if it is within this table's limits. @param {Api.TableRules} rules */
export function firstChip(rules) {
  const last = BigInt(recall("chip", "2500"));
  const fits = last >= toCents(rules.minimum) && last <= toCents(rules.maximum);
  return fits ? last : chipsFor(rules)[0];
}

/**
 * The class that colours an amount: that of the largest chip in it, unless it is one's own chip.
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
