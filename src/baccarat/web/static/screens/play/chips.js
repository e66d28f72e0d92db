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

/** The chip last used, if this table has it. @param {Api.TableRules} rules */
export function firstChip(rules) {
  const [chips, last] = [chipsFor(rules), BigInt(recall("chip", "2500"))];
  return chips.includes(last) ? last : chips[0];
}
