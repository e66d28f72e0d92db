// What is asked about a file that can be read in two ways, or in none.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { answer } from "./audit-state.js";
import { readingForm } from "./reading-form.js";

/** @import { Audit } from "./audit-state.js" */

/**
 * The form starts from the best answer, whose roles the preview has.
 * @param {Api.AuditQuestion} question
 */
function bestMapping({ given, answers: [best = {}] }) {
  return { ...given, ...best, codes: Object.assign({}, given.codes, best.codes) };
}

/** The whole readings on offer, with the best first. @param {Api.AuditQuestion} question */
function offerList({ answers, offers = [], given, preview, words }) {
  const offer = (/** @type {Api.Audit["mapping"]} */ mapping, /** @type {number} */ at) =>
    h(
      "li",
      {},
      button(offers[at], () => answer(given, mapping), { class: "button slim" }),
    );
  return h(
    "div",
    { class: "suggestions offered-readings" },
    h("p", {}, _("Press the reading that is right:")),
    h("ol", {}, answers.map(offer)),
    (preview || words.length > 0) && h("p", {}, _("Or choose the roles and meanings yourself:")),
  );
}

/**
 * @param {Api.AuditQuestion} question
 * @param {Audit} audit
 */
export function questionPanel(question, audit) {
  const { message, preview, words, answers } = question;
  const offers = answers.length ? offerList(question) : null;
  // The best answer has a code for each word that it needs. The other words are its rivals'.
  const reading = { preview, mapping: bestMapping(question), asked: offers ? [] : words };
  return panel(
    _("How should {name} be read?", { name: audit.file?.name ?? "" }),
    "asking",
    h("p", {}, message),
    preview || words.length ? readingForm(reading, audit, offers) : offers,
  );
}
