// What is asked about a file that can be read in two ways, or in none.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { answer } from "./checking.js";
import { readingForm, wordMeanings } from "./preview.js";

/** @import { Audit } from "./checking.js" */

/**
 * @param {Api.Audit["mapping"]} mapping
 * @param {Api.Preview | null} preview
 */
function answerWords({ sheet, columns = {}, codes = {} }, preview) {
  const said = (/** @type {string} */ name, /** @type {string} */ meaning) =>
    _("“{name}”: {meaning}", { name, meaning });
  return [
    ...(sheet ? [_("Read “{name}”", { name: String(sheet) })] : []),
    ...Object.entries(columns).map(([role, names]) =>
      said([names].flat().join(", "), preview?.roles[role] ?? role),
    ),
    ...Object.entries(codes).map(([word, meaning]) => said(word, wordMeanings()[meaning])),
  ].join("; ");
}

/**
 * @param {Api.AuditQuestion} question
 * @param {Audit} audit
 */
export function questionPanel({ message, preview, words, answers }, { file, draft }) {
  const offers = answers.map((offer) => button(answerWords(offer, preview), () => answer(offer)));
  const open = Boolean(preview || words.length);
  return panel(
    _("How should {name} be read?", { name: file?.name ?? "" }),
    "asking",
    h("p", {}, message),
    offers.length > 0 && h("div", { class: "row suggestions" }, offers),
    open && offers.length > 0 && h("p", { class: "small" }, _("Or choose for yourself:")),
    open && readingForm(preview, words, draft),
  );
}
