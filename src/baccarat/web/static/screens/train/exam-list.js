// Lists a learner's exams, either those in progress or the finished ones.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { panel } from "../../components/panel.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { deleteExam } from "./exam-state.js";

/** @import { ExamState } from "./exam-state.js" */

/** @param {Api.ExamSummary} exam */
function examStatus({ finished, passed, correct, answered, asked }) {
  if (!finished) return _("{answered} of {asked} answered", { answered: answered ?? 0, asked });
  const score = { correct: correct ?? 0, asked };
  return passed
    ? _("Passed: {correct} of {asked}", score)
    : _("Not passed: {correct} of {asked}", score);
}

/** @type {(state: ExamState, exam: Api.ExamSummary) => HTMLElement} */
function examRow(state, exam) {
  const about = _("{day}, seed {seed}", { day: exam.day || "–", seed: exam.seed || "–" });
  const warning = [
    h("p", {}, examStatus(exam), " · ", about),
    h("p", {}, _("Its answers and its result are deleted for good.")),
  ];
  const askToDelete = () =>
    askToConfirm(_("Delete this exam?"), warning, _("Delete"), () => deleteExam(state, exam.id));
  const link = h(
    "a",
    { class: exam.finished ? "button slim" : "button slim primary", href: `#/exam/id/${exam.id}` },
    exam.finished ? _("Open the result") : _("Continue"),
  );
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, examStatus(exam)), h("span", {}, about)),
    h(
      "div",
      { class: "row" },
      exam.answered === null ? h("span", {}, _("Only the score was kept.")) : link,
      button(_("Delete"), askToDelete, { class: "button slim" }),
    ),
  );
}

/**
 * Return the panel of finished or of unfinished exams, or false if there are none.
 * @type {(state: ExamState, finished: boolean) => Child}
 */
export function examList(state, finished) {
  const rows = state.exams
    .filter((exam) => exam.finished === finished)
    .map((exam) => examRow(state, exam));
  const title = finished ? _("Past exams") : _("Exams in progress");
  return rows.length > 0 && panel(title, "terms", h("ul", { class: "exam-list" }, rows));
}
