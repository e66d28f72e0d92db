// Shows the audit's question about a file that can be read in several ways, or in none.

import { button } from "../../components/button.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { answer } from "./audit-state.js";
import { readingForm } from "./reading-form.js";

/** @import { Audit } from "./audit-state.js" */

/**
 * Return the mapping that the form starts from: what the user has given, plus the best offered
 * answer. The preview already shows that answer's roles.
 * @param {Api.AuditQuestion} question
 */
function bestMapping({ given, answers: [best = {}] }) {
  return { ...given, ...best, codes: Object.assign({}, given.codes, best.codes) };
}

/**
 * List the complete readings that the server offers, with the best first.
 * @param {Api.AuditQuestion} question
 */
function offerList({ answers, offers = [], given, preview, words }) {
  const offer = (/** @type {Api.Audit["mapping"]} */ mapping, /** @type {number} */ index) =>
    h(
      "li",
      {},
      button(offers[index], () => answer(given, mapping), { class: "button slim" }),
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
  const offerButtons = answers.length ? offerList(question) : null;
  // If readings are offered, the form does not ask what any word means. The best reading has a code
  // for each word that it needs, and the remaining words matter only to the other readings.
  const reading = { preview, mapping: bestMapping(question), asked: offerButtons ? [] : words };
  return panel(
    _("How should {name} be read?", { name: audit.file?.name ?? "" }),
    "asking",
    h("p", {}, message),
    preview || words.length ? readingForm(reading, audit, offerButtons) : offerButtons,
  );
}
