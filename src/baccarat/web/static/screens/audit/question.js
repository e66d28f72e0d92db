// What is asked about a file that can be read in two ways, or in none.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { answer } from "./checking.js";
import { readingForm } from "./reading.js";
import { wordMeanings } from "./words.js";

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
 * The form starts from the best answer, whose roles the preview has.
 * @param {Api.AuditQuestion} question
 */
function bestMapping({ given, answers: [best = {}] }) {
  return { ...given, ...best, codes: Object.assign({}, given.codes, best.codes) };
}

/**
 * @param {Api.AuditQuestion} question
 * @param {Audit} audit
 */
export function questionPanel(question, audit) {
  const { message, preview, words, answers, offers = [], given } = question;
  const buttons = answers.map((offer, at) =>
    button(offers[at] ?? answerWords(offer, preview), () => answer(given, offer)),
  );
  const reading = { preview, mapping: bestMapping(question), asked: words };
  const open = Boolean(preview || words.length);
  return panel(
    _("How should {name} be read?", { name: audit.file?.name ?? "" }),
    "asking",
    h("p", {}, message),
    buttons.length > 0 && h("div", { class: "row suggestions" }, buttons),
    open && buttons.length > 0 && h("p", { class: "small" }, _("Or choose for yourself:")),
    open && readingForm(reading, audit),
  );
}
