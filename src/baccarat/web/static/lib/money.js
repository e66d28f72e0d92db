// Amounts are whole cents in a BigInt, or the API's decimal text. Never a float.

import { _, language } from "./i18n.js";
import { Mistake } from "./mistakes.js";
import { localNumbers, readNumbers } from "./typed-numbers.js";

/** @param {string} amount */
export function toCents(amount) {
  const [whole, fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(2, "0"));
}

/** @param {bigint} cents */
export function toText(cents) {
  const digits = String(cents < 0n ? -cents : cents).padStart(3, "0");
  return `${cents < 0n ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/**
 * Intl formats decimal text exactly.
 * @param {bigint | string} amount
 * @param {Intl.NumberFormatOptions} [options]
 */
export function money(amount, options = {}) {
  const text = /** @type {`${number}`} */ (typeof amount === "bigint" ? toText(amount) : amount);
  return new Intl.NumberFormat(language, { minimumFractionDigits: 2, ...options })
    .format(text)
    .replace("-", "−");
}

/** @param {string} amount */
export function signed(amount) {
  return money(amount, { signDisplay: "exceptZero" });
}

/** Without cents where there are none, to fit on a chip. @param {bigint | string} amount */
export function brief(amount) {
  return money(amount, { trailingZeroDisplay: "stripIfInteger" });
}

/** @param {string} typed */
export function readAmount(typed) {
  const text = readNumbers(typed);
  if (/^\d{1,12}(\.\d{1,2})?$/.test(text) && toCents(text) > 0n) return toCents(text);
  const amount = _("“{text}”", { text: localNumbers(typed) });
  throw new Mistake(_("{amount} is not an amount. Write it like 10 or 10.50.", { amount }));
}

/** @param {Stakes} stakes */
export function sum(stakes) {
  return Object.values(stakes).reduce((total, stake) => total + stake, 0n);
}

/** @param {Stakes} stakes */
export function stakesAsText(stakes) {
  return Object.fromEntries(Object.entries(stakes).map(([bet, cents]) => [bet, toText(cents)]));
}

/** @param {[bet: string, amount: string][]} entries */
export function toStakes(entries) {
  return Object.fromEntries(entries.map(([bet, amount]) => [bet, toCents(amount)]));
}

/**
 * Rounded up.
 * @param {bigint} cents
 * @param {string} fraction Like "9" or "3/2".
 */
export function times(cents, fraction) {
  const [numerator, denominator = 1n] = fraction.split("/").map(BigInt);
  return (cents * numerator + denominator - 1n) / denominator;
}
