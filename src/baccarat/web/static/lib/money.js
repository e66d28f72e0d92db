// Parses, adds and formats amounts of money. An amount is either a BigInt of cents or the API's
// decimal text, such as "12.50". It is never a float, which could lose a cent.

import { _, language } from "./i18n.js";
import { localNumbers, readNumbers } from "./typed-numbers.js";
import { UserError } from "./user-errors.js";

/**
 * Convert the API's decimal text to cents.
 * @param {string} amount
 */
export function toCents(amount) {
  const [whole, fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(2, "0"));
}

/**
 * Convert cents to the API's decimal text.
 * @param {bigint} cents
 */
export function toText(cents) {
  const digits = String(cents < 0n ? -cents : cents).padStart(3, "0");
  return `${cents < 0n ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/**
 * Format an amount in the current language. Intl is given decimal text, which it formats exactly.
 * @param {bigint | string} amount
 * @param {Intl.NumberFormatOptions} [options]
 */
export function money(amount, options = {}) {
  const text = /** @type {`${number}`} */ (typeof amount === "bigint" ? toText(amount) : amount);
  return new Intl.NumberFormat(language, { minimumFractionDigits: 2, ...options })
    .format(text)
    .replace("-", "−");
}

/**
 * Format an amount with a plus or minus sign, unless it is zero.
 * @param {string} amount
 */
export function signed(amount) {
  return money(amount, { signDisplay: "exceptZero" });
}

/**
 * Format an amount without decimals if it is whole, so that it fits on a chip.
 * @param {bigint | string} amount
 */
export function brief(amount) {
  return money(amount, { trailingZeroDisplay: "stripIfInteger" });
}

/**
 * Parse a positive amount that the user typed, and return it in cents. Throw if it is not one.
 * @param {string} typed
 */
export function readAmount(typed) {
  const text = readNumbers(typed);
  if (/^\d{1,12}(\.\d{1,2})?$/.test(text) && toCents(text) > 0n) return toCents(text);
  const amount = _("“{text}”", { text: localNumbers(typed) });
  throw new UserError(_("{amount} is not an amount. Write it like 10 or 10.50.", { amount }));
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

/** @param {string} fraction Like "9" or "3/2". */
function parseFraction(fraction) {
  const [numerator, denominator = 1n] = fraction.split("/").map(BigInt);
  return [numerator, denominator];
}

/**
 * Subtract one fraction from another. All are written like "9" or "3/2".
 * @type {(first: string, second: string) => string}
 */
export function minus(first, second) {
  const [[a, b], [c, d]] = [first, second].map(parseFraction);
  return `${a * d - c * b}/${b * d}`;
}

/**
 * Multiply an amount by a fraction, and round up to a whole cent.
 * @param {bigint} cents
 * @param {string} fraction Like "9" or "3/2".
 */
export function times(cents, fraction) {
  const [numerator, denominator] = parseFraction(fraction);
  return (cents * numerator + denominator - 1n) / denominator;
}
