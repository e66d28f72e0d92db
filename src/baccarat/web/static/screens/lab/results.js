// What the Lab's tools share in showing an answer.

import { button } from "../../components/button.js";
import { complaintLine } from "../../components/complaint.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { whenNew } from "../../lib/state.js";
import { refresh } from "./bench.js";

/** @import { Bench } from "./bench.js" */

/** @param {string[][]} pairs Each a label and its figure. */
export function figureList(pairs) {
  const entry = (/** @type {string[]} */ [label, figure]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, figure));
  return h("dl", { class: "figure-list" }, pairs.map(entry));
}

/**
 * The last answer stays until the next comes, so that the page does not jump. The strip keeps its
 * main figures in sight, or else the reason why the work has none.
 * @param {Bench} bench
 * @param {(answer: any) => Child[]} drawn
 * @param {(answer: any) => string[][]} headline
 */
export function results(bench, drawn, headline) {
  const content = h(
    "div",
    { class: "lab-results" },
    h("p", { class: "small" }, _("Working it out…")),
  );
  const [main, complaint] = [h("div", { role: "status" }), complaintLine()];
  const draw = whenNew((/** @type {{ summary: string } | null} */ answer) => {
    if (!answer) return;
    fill(content, h("p", { class: "lab-summary" }, answer.summary), drawn(answer));
    fill(main, figureList(headline(answer)));
  });
  const complain = whenNew((/** @type {string} */ words) => fill(complaint, words));
  const again = button(_("Try again"), () => refresh(bench), { class: "button slim" });
  const show = () => {
    again.hidden = !bench.unanswered;
    draw(bench.answer);
    complain(bench.complaint);
    main.hidden = Boolean(bench.complaint);
    content.hidden = !bench.answer && main.hidden;
    content.ariaBusy = String(Boolean(bench.asking));
    content.classList.toggle("outdated", main.hidden);
  };
  return { content, strip: h("div", { class: "lab-strip" }, main, complaint, again), show };
}

/**
 * The strip is outside the columns' grid, or a sticky column could slide under it to the very end.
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
