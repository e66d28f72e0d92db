// Parses numbers as people type them, with either a point or a comma as the decimal separator.
//
// State holds numbers in the "plain spelling": a decimal point and no grouping, like 1234.5. Every
// language reads that in the same way, so a number keeps its value when the language changes or
// when it is sent in a link.

import { _, language } from "./i18n.js";
import { UserError } from "./user-errors.js";

const NUMBER = /[.,]?\d(?:[\d.,\s]*\d)?/g;
/**
 * The patterns for 1,234.5 and for 1.234,5. Each captures the whole part and the decimals, and also
 * accepts spaces between groups of digits.
 */
const SPELLINGS = [
  /^(\d*|[1-9]\d{0,2}(?:[,\s]\d{3})+)(?:\.(\d+))?$/,
  /^(\d*|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,(\d+))?$/,
];

/**
 * Return the current language's decimal or grouping separator.
 * @param {"decimal" | "group"} type
 */
function separator(type) {
  const parts = new Intl.NumberFormat(language).formatToParts(10000.5);
  return parts.find((part) => part.type === type)?.value ?? "";
}

/**
 * Return the values that one typed number can mean, in the plain spelling: none if it is malformed,
 * one if it is clear, and two if it is ambiguous.
 * @param {string} written
 */
function meanings(written) {
  const found = SPELLINGS.flatMap((spelling) => {
    const [matched, whole, decimals] = spelling.exec(written) ?? [];
    return matched ? [(whole.replace(/\D/g, "") || "0") + (decimals ? `.${decimals}` : "")] : [];
  });
  const [thousands, decimal] = [...new Set(found)].sort((a, b) => a.length - b.length);
  if (!decimal) return found.slice(0, 1);
  // Both patterns match, so the number has one separator followed by three digits. If that is a
  // comma and the language groups digits with commas, it means thousands.
  if (written.includes(",") && separator("group") === ",") return [thousands];
  // People rarely end a decimal with a zero, so 1.500 may well mean 1500, while 1.125 does not.
  return decimal.endsWith("0") ? [thousands, decimal] : [decimal];
}

/**
 * Rewrite each number in the text in the plain spelling. A malformed or ambiguous one stays as
 * typed.
 * @param {string} typed
 */
export function plainNumbers(typed) {
  // A Chinese keyboard gives full-width digits and signs.
  const narrow = typed.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replaceAll("。", ".");
  return narrow.replace(NUMBER, (written) => {
    const found = meanings(written);
    return found.length === 1 ? found[0] : written;
  });
}

/**
 * Rewrite plainly spelled numbers with the language's decimal separator, to show in a text box.
 * @param {string} plain
 */
export function localNumbers(plain) {
  return plain.replace(NUMBER, (written) =>
    meanings(written).join() === written ? written.replace(".", separator("decimal")) : written,
  );
}

/**
 * Rewrite the numbers like `plainNumbers`, but throw if one of them is ambiguous.
 * @param {string} typed
 */
export function readNumbers(typed) {
  const plain = plainNumbers(typed).trim();
  for (const written of plain.match(NUMBER) ?? []) {
    const [thousands, decimal] = meanings(written);
    if (!decimal) continue;
    throw new UserError(
      _("{text} could mean {thousands} or {decimal}. Write the one that you mean.", {
        text: _("“{text}”", { text: written }),
        thousands,
        decimal: localNumbers(decimal.replace(/\.?0+$/, "")),
      }),
    );
  }
  return plain;
}
