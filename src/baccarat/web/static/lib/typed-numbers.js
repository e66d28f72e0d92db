// Numbers as people type them. State holds the plain spelling, like 1234.5, which every language
// reads the same way, so neither a change of language nor a link changes a number.

import { _, language } from "./i18n.js";
import { Mistake } from "./mistakes.js";

const NUMBER = /[.,]?\d(?:[\d.,\s]*\d)?/g;
/** Each gives the whole part and the decimals. Any space may group digits too. */
const SPELLINGS = [
  /^(\d*|[1-9]\d{0,2}(?:[,\s]\d{3})+)(?:\.(\d+))?$/,
  /^(\d*|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,(\d+))?$/,
];

/** @param {"decimal" | "group"} type */
function separator(type) {
  const parts = new Intl.NumberFormat(language).formatToParts(10000.5);
  return parts.find((part) => part.type === type)?.value ?? "";
}

/** What one number can mean, in the plain spelling. @param {string} written */
function meanings(written) {
  const found = SPELLINGS.flatMap((spelling) => {
    const [matched, whole, decimals] = spelling.exec(written) ?? [];
    return matched ? [(whole.replace(/\D/g, "") || "0") + (decimals ? `.${decimals}` : "")] : [];
  });
  const [thousands, decimal] = [...new Set(found)].sort((a, b) => a.length - b.length);
  if (!decimal) return found.slice(0, 1);
  // One sign stands before three digits. Where commas group digits, that settles it.
  if (written.includes(",") && separator("group") === ",") return [thousands];
  // A decimal needs no zero at its end, so 1.500 may well be meant as 1500.
  return decimal.endsWith("0") ? [thousands, decimal] : [decimal];
}

/**
 * The text with each of its numbers in the plain spelling. One that is not clear stays as typed.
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

/** With the language's decimal sign, for a text box. @param {string} plain */
export function localNumbers(plain) {
  return plain.replace(NUMBER, (written) =>
    meanings(written).join() === written ? written.replace(".", separator("decimal")) : written,
  );
}

/** Like `plainNumbers`, but a number that can mean two things is refused. @param {string} typed */
export function readNumbers(typed) {
  const plain = plainNumbers(typed).trim();
  for (const written of plain.match(NUMBER) ?? []) {
    const [thousands, decimal] = meanings(written);
    if (!decimal) continue;
    throw new Mistake(
      _("{text} could mean {thousands} or {decimal}. Write the one that you mean.", {
        text: _("“{text}”", { text: written }),
        thousands,
        decimal: localNumbers(decimal.replace(/\.?0+$/, "")),
      }),
    );
  }
  return plain;
}
