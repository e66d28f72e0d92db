// The Exam screen. It shows the form that starts an exam, then the timed questions, and then the
// result.

import { button } from "../../components/button.js";
import { askToConfirm } from "../../components/dialog.js";
import { field, form, tableField, textBoxFor } from "../../components/fields.js";
import { panel } from "../../components/panel.js";
import { reportFrame } from "../../components/report-frame.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { saveAs } from "../../lib/downloads.js";
import { _ } from "../../lib/i18n.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { watch, whenNew } from "../../lib/state.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { courseTabs, learnerName, tablesFor } from "./course.js";
import { examList } from "./exam-list.js";
import {
  answerExam,
  cannotSave,
  handIn,
  keepTime,
  openExamState,
  pauseExam,
  saveClock,
  secondsLeft,
  showList,
  startExam,
  translateExamState,
} from "./exam-state.js";
import { questionView } from "./question.js";

/** @import { ExamState } from "./exam-state.js" */

/** @type {(state: ExamState, rules: Api.Rules) => HTMLElement} */
function terms(state, rules) {
  const { asked, pass_mark, time_limit } = state.terms;
  return panel(
    learnerName(state.progress.learner),
    "terms",
    h(
      "p",
      {},
      h(
        "b",
        {},
        _("You have {minutes} minutes for {asked} questions, and need {pass_mark} right to pass.", {
          minutes: time_limit / 60,
          asked,
          pass_mark,
        }),
      ),
    ),
    h(
      "p",
      {},
      _(
        "A timed mix of all the drills. You see how you did at the end. Everyone who has the same seed and table gets the same questions.",
      ),
    ),
    form(
      () => startExam(state),
      { class: "row" },
      field(_("Seed (optional)"), textBoxFor(state, "seed", { inputmode: "numeric" })),
      tableField(
        { tables: tablesFor(rules, "exam") },
        state.table,
        ({ name }) => (state.table = name),
      ),
      h("button", { class: "button primary" }, _("Start")),
    ),
  );
}

/** @type {(state: ExamState, result: Api.ExamResult) => HTMLElement} */
function resultView(state, { message, html }) {
  const sheet = reportFrame(html, _("Dealer's exam"));
  const file = new Blob([html], { type: "text/html" });
  announce(message);
  return panel(
    message,
    "terms exam-result",
    h(
      "div",
      { class: "row" },
      button(_("Print"), () => sheet.contentWindow?.print(), { class: "button primary" }),
      button(_("Save the result"), () => saveAs(file, `exam-${state.exam?.seed}.html`)),
      button(_("Another exam"), () => showList(state)),
    ),
    sheet,
  );
}

/** @type {(state: ExamState, visit: Visit) => HTMLElement} */
function view(state, { rules, signal }) {
  const question = questionView(state, (answer) => answerExam(state, answer));
  const [place, clock] = [h("span"), h("b", { class: "clock", role: "timer" })];
  const stopped = h("p", { class: "clock-stopped", role: "status" });
  const content = h("div", { class: "exam" });
  const askToEnd = () =>
    askToConfirm(
      _("Hand in the exam?"),
      [h("p", {}, _("What is unanswered is wrong."))],
      _("Hand in"),
      () => handIn(state),
    );
  const top = h(
    "div",
    { class: "drill-top" },
    place,
    clock,
    h(
      "div",
      { class: "row" },
      button(_("Pause"), () => pauseExam(state), { class: "button slim" }),
      button(_("Hand in"), askToEnd, { class: "button slim" }),
    ),
  );
  const felt = h("div", { class: "felt" }, top, stopped, question.elements);

  const sayStopped = whenNew((/** @type {boolean} */ isStopped) =>
    fill(stopped, isStopped && _("The clock is stopped until the exam can be saved again.")),
  );
  function drawClock() {
    const left = Math.ceil(secondsLeft(state));
    fill(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    sayStopped(cannotSave(state));
  }
  function tick() {
    drawClock();
    return keepTime(state);
  }
  const ticking = setInterval(reportingErrors(tick), 1000);
  const save = reportingErrors(() => saveClock(state));
  document.addEventListener("visibilitychange", save, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    void save();
  });

  watch(state, () => {
    if (signal.aborted) return;
    const { exam } = state;
    // Put the exam's id in the address, so that a reload comes back to it.
    if (exam) history.replaceState(null, "", `#/exam/id/${exam.id}`);
    else if (location.hash.startsWith("#/exam/id/")) history.replaceState(null, "", "#/exam");
    if (exam?.result) return fill(content, resultView(state, exam.result));
    if (!exam?.question)
      return fill(content, examList(state, false), terms(state, rules), examList(state, true));
    if (!content.contains(felt)) fill(content, felt);
    fill(
      place,
      `${learnerName(exam.learner)} · `,
      _("Question {number} of {asked} · pass mark {pass_mark}", {
        number: exam.answered + 1,
        asked: exam.asked,
        pass_mark: exam.pass_mark,
      }),
    );
    question.pose(exam.question);
    drawClock();
  });
  const element = h(
    "div",
    { class: "page train" },
    courseTabs(state.progress.drills, "exam"),
    h("h1", { class: "spoken" }, _("Exam")),
    content,
  );
  shortcuts(element, signal);
  return element;
}

export const examScreen = { open: openExamState, view, translate: translateExamState };
