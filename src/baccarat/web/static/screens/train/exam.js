// The exam: its terms, its questions against the clock, and its result.

import { button } from "../../components/button.js";
import { ask } from "../../components/dialog.js";
import { field, form, tableField, textBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { reportFrame } from "../../components/report-frame.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { reporting } from "../../lib/mistakes.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { watch } from "../../lib/state.js";
import { courseTabs, learnerName } from "./course.js";
import { questionView } from "./question.js";
import {
  answerExam,
  handIn,
  lay,
  openDesk,
  secondsLeft,
  startExam,
  translateDesk,
} from "./sitting-exam.js";

/** @import { Desk } from "./sitting-exam.js" */

/** @type {(desk: Desk, rules: Api.Rules) => HTMLElement} */
function terms(desk, rules) {
  return panel(
    learnerName(desk.progress.learner),
    "terms",
    h(
      "p",
      {},
      _(
        "A timed mix of all the drills. You see how you did at the end. Everyone who has the same seed and table gets the same questions.",
      ),
    ),
    form(
      () => startExam(desk),
      { class: "row" },
      field(_("Seed (optional)"), textBoxFor(desk, "seed", { inputmode: "numeric" })),
      tableField(rules, desk.table, ({ name }) => (desk.table = name)),
      h("button", { class: "button primary" }, _("Start")),
    ),
  );
}

/** @type {(desk: Desk, result: Api.ExamResult) => HTMLElement} */
function resultView(desk, { message, html }) {
  const sheet = reportFrame(html, _("Dealer's exam"));
  const file = new Blob([html], { type: "text/html" });
  announce(message);
  return panel(
    message,
    "terms",
    h(
      "div",
      { class: "row" },
      button(_("Print"), () => sheet.contentWindow?.print(), { class: "button primary" }),
      button(_("Save the result"), () => saveAs(file, `exam-${desk.exam?.seed}.html`)),
      button(_("Another exam"), () => lay(desk, null)),
    ),
    sheet,
  );
}

/** @type {(desk: Desk, visit: Visit) => HTMLElement} */
function view(desk, { rules, signal }) {
  const question = questionView(desk, (answer) => answerExam(desk, answer));
  const [place, clock, content] = [h("span"), h("b", { class: "clock", role: "timer" }), h("div")];
  const askToEnd = () =>
    ask(_("Hand in the exam?"), [h("p", {}, _("What is unanswered is wrong."))], _("Hand in"), () =>
      handIn(desk),
    );
  const top = h(
    "div",
    { class: "drill-top" },
    place,
    clock,
    button(_("Hand in"), askToEnd, { class: "button slim" }),
  );
  const felt = h("div", { class: "felt" }, top, question.elements);

  function tick() {
    const left = Math.ceil(secondsLeft(desk));
    fill(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    return left === 0 && handIn(desk);
  }
  const ticking = setInterval(reporting(tick), 1000);
  signal.addEventListener("abort", () => clearInterval(ticking));

  watch(desk, () => {
    const { exam } = desk;
    if (!exam?.question)
      return fill(content, exam?.result ? resultView(desk, exam.result) : terms(desk, rules));
    if (!content.contains(felt)) fill(content, felt);
    fill(
      place,
      _("Question {number} of {asked} · pass mark {pass_mark}", {
        number: exam.answered + 1,
        asked: exam.asked,
        pass_mark: exam.pass_mark,
      }),
    );
    question.pose(exam.question);
    void reporting(tick)();
  });
  const element = h(
    "div",
    { class: "page train" },
    courseTabs(desk.progress.drills, "exam"),
    h("h1", { class: "spoken" }, _("Exam")),
    content,
  );
  shortcuts(element, signal);
  return element;
}

export const examScreen = { open: openDesk, view, translate: translateDesk };
