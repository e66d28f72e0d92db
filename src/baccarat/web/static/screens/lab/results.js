// The layout and the display of results that the Lab's three tools share. The "strip" is the bar
// that stays at the foot of the screen with the main figures, or with the reason why there are
// none.

import { button } from "../../components/button.js";
import { fieldError } from "../../components/field-error.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { refresh } from "./lab-state.js";

/** @import { LabState } from "./lab-state.js" */

/** @param {string[][]} pairs Each pair is a label and its figure. */
export function figureList(pairs) {
  const entry = (/** @type {string[]} */ [label, figure]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, figure));
  return h("dl", { class: "figure-list" }, pairs.map(entry));
}

/**
 * Build the elements that show a tool's answer. The last answer stays until the next one arrives,
 * so that the page does not jump.
 * @param {LabState} lab
 * @param {(answer: any) => Child[]} renderAnswer
 * @param {(answer: any) => string[][]} headline Picks the figures for the strip.
 */
export function results(lab, renderAnswer, headline) {
  const content = h(
    "div",
    { class: "lab-results" },
    h("p", { class: "small" }, _("Working it out…")),
  );
  const [main, errorLine] = [h("div", { role: "status" }), fieldError()];
  const draw = whenNew((/** @type {{ summary: string } | null} */ answer) => {
    if (!answer) return;
    fill(content, h("p", { class: "lab-summary" }, answer.summary), renderAnswer(answer));
    fill(main, figureList(headline(answer)));
  });
  const showError = whenNew((/** @type {string} */ words) => fill(errorLine, words));
  const again = button(_("Try again"), () => refresh(lab), { class: "button slim" });
  const show = () => {
    again.hidden = !lab.noAnswerCode;
    draw(lab.answer);
    showError(lab.errorMessage);
    main.hidden = Boolean(lab.errorMessage);
    content.hidden = !lab.answer && main.hidden;
    content.ariaBusy = String(Boolean(lab.refreshing));
    content.classList.toggle("outdated", main.hidden);
  };
  return { content, strip: h("div", { class: "lab-strip" }, main, errorLine, again), show };
}

/**
 * Lay out a tool's columns and its strip. The strip is outside the columns' grid, because otherwise
 * the end of a sticky column could stay hidden under it.
 * @param {string} kind
 * @param {HTMLElement} strip
 * @param {...HTMLElement} columns
 */
export function toolLayout(kind, strip, ...columns) {
  return h(
    "div",
    { class: "lab-tool" },
    h("div", { class: `lab-columns ${kind}` }, columns),
    strip,
  );
}
