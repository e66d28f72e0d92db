// The state of an exam. The server keeps it; the page only measures the time on the open question.

import { notify } from "../../components/notice.js";
import { api, hasCode } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed, inTurn } from "../../lib/state.js";
import { fetchProgress, learnerInUse } from "./course.js";
import { announceQuestion } from "./question.js";

/** In seconds. A longer gap between two readings of the clock means that the device was asleep. */
const LONGEST_TICK = 2;
/** In seconds: how often the clock is saved, and how long a save may take before the clock stops. */
const SAVE_EVERY = 5;

/**
 * @typedef {object} Desk
 * @property {Api.Progress} progress
 * @property {Api.ExamSummary[]} exams The learner's, newest first.
 * @property {Api.ExamTerms} terms Those of a new exam.
 * @property {string} table
 * @property {string} seed As typed.
 * @property {string} typed
 * @property {Api.Exam | null} exam
 * @property {number} spent Seconds on the open question.
 * @property {number} readAt When `spent` was brought up to date.
 * @property {number} savedAt When the latest save of the clock was sent.
 * @property {boolean} saving Whether that save is still unanswered.
 * @property {boolean} sending Whether an answer is on its way.
 * @property {boolean} failed Whether the latest request failed.
 */

const now = () => performance.now() / 1000;

/** Whether an answer could not be saved just now. @param {Desk} desk */
export function isCutOff({ failed, saving, savedAt }) {
  return failed || (saving && now() - savedAt > SAVE_EVERY);
}

/** The clock runs only while the learner can see the question and answer it. @param {Desk} desk */
export function secondsLeft(desk) {
  const passed = Math.min(now() - desk.readAt, LONGEST_TICK);
  desk.readAt = now();
  if (!document.hidden && !desk.sending && !isCutOff(desk)) desk.spent += passed;
  return desk.exam ? Math.max(0, desk.exam.time_limit - desk.exam.seconds - desk.spent) : 0;
}

/** @type {(desk: Desk, exam: Api.Exam | null) => void} */
function showExam(desk, exam) {
  const spent = exam?.seconds_on_question ?? 0;
  Object.assign(desk, { exam, spent, typed: "", readAt: now(), savedAt: now(), failed: false });
  changed(desk);
  if (exam?.question) announceQuestion(exam.question);
}

/** Null, with a notice, if it has been deleted. @type {(id: string) => Promise<Api.Exam | null>} */
const findExam = (id) =>
  api("GET", `/training/exams/${encodeURIComponent(id)}`).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
    notify(error.message);
    return null;
  });

/** @type {(learner: string) => Promise<Api.Exams>} */
const fetchExams = (learner) => api("GET", `/training/exams?${new URLSearchParams({ learner })}`);

/** The address is `exam`, `exam/SEED` or `exam/id/ID`. @type {(visit: Visit) => Promise<Desk>} */
export async function openDesk({ rules, path: [, seed = "", id = ""] }) {
  const table = rules.tables[0].name;
  const [progress, listed, exam] = await Promise.all([
    fetchProgress(table, learnerInUse()),
    fetchExams(learnerInUse()),
    id ? findExam(id) : null,
  ]);
  const clock = { spent: exam?.seconds_on_question ?? 0, readAt: now(), savedAt: now() };
  const requests = { saving: false, sending: false, failed: false };
  return {
    progress,
    ...listed,
    table,
    seed: id ? "" : seed,
    typed: "",
    exam,
    ...clock,
    ...requests,
  };
}

/** @param {Desk} desk */
export function translateDesk(desk) {
  return inTurn(desk, async () => {
    desk.progress = await fetchProgress(desk.table, desk.progress.learner);
    const exam = desk.exam && (await findExam(desk.exam.id));
    if (exam?.question?.id === desk.exam?.question?.id) desk.exam = exam;
    else showExam(desk, exam);
  });
}

/** @param {Desk} desk */
export function startExam(desk) {
  const seed = desk.seed.trim();
  if (!/^\d{0,15}$/.test(seed))
    throw new Mistake(_("A seed is a whole number of up to 15 digits."));
  const asked = {
    seed: seed ? Number(seed) : null,
    table: desk.table,
    learner: desk.progress.learner,
  };
  return inTurn(desk, async () => {
    if (!desk.exam) showExam(desk, await api("POST", "/training/exams", asked));
  });
}

/** @param {Desk} desk */
export async function showList(desk) {
  Object.assign(desk, await fetchExams(desk.progress.learner));
  showExam(desk, null);
}

/** @type {(desk: Desk, id: string) => Promise<void>} */
export async function deleteExam(desk, id) {
  await api("DELETE", `/training/exams/${id}`);
  await showList(desk);
}

/** Show the exam as it is stored, if that is not what is on show.
 * @type {(desk: Desk, exam: Api.Exam | null) => Promise<void>} */
async function catchUp(desk, exam) {
  if (!exam) return showList(desk);
  desk.failed = false;
  if (exam.question?.id === desk.exam?.question?.id) {
    desk.spent = Math.max(desk.spent, exam.seconds_on_question);
  } else {
    showExam(desk, exam);
    notify(_("The exam had already moved on. This is where it stands now."));
  }
}

/** This also finds out that the server has gone or come back, or that another tab has answered.
 * @param {Desk} desk */
export async function saveClock(desk) {
  const { exam } = desk;
  if (!exam?.question || desk.saving || desk.sending) return;
  Object.assign(desk, { saving: true, savedAt: now() });
  const isCurrent = () => desk.exam === exam && !desk.sending;
  try {
    const body = { question: exam.question.id, seconds: desk.spent };
    const stored = await api("PUT", `/training/exams/${exam.id}/clock`, body).catch((error) => {
      if (hasCode(error, "not_found")) return findExam(exam.id);
      throw error;
    });
    if (isCurrent()) await catchUp(desk, stored);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    if (isCurrent()) desk.failed = true;
  } finally {
    desk.saving = false;
  }
}

/** What is due once a second. @param {Desk} desk */
export function keepTime(desk) {
  if (!desk.exam?.question || desk.sending || document.hidden) return;
  if (secondsLeft(desk) === 0 && !isCutOff(desk)) return handIn(desk);
  return (desk.failed || now() - desk.savedAt >= SAVE_EVERY) && saveClock(desk);
}

/**
 * Send a change to the question on show, with the clock stopped.
 * @param {Desk} desk
 * @param {(exam: Api.Exam, question: Api.Question) => Promise<Api.Exam | null>} request
 */
function send(desk, request) {
  const shown = desk.exam?.question?.id;
  return inTurn(desk, async () => {
    const { exam } = desk;
    if (!exam?.question || exam.question.id !== shown) return;
    secondsLeft(desk);
    desk.sending = true;
    try {
      const stored = await request(exam, exam.question);
      if (stored) showExam(desk, stored);
      else await showList(desk);
    } catch (error) {
      desk.failed = !["bad_input", "out_of_turn", "not_found"].some((code) => hasCode(error, code));
      if (!desk.failed) await catchUp(desk, await findExam(exam.id));
      throw error;
    } finally {
      Object.assign(desk, { sending: false, readAt: now() });
    }
  });
}

/** @type {(desk: Desk, answer: string) => Promise<unknown>} */
export function answerExam(desk, answer) {
  return send(desk, async (exam, question) => {
    const body = { answer, seconds: desk.spent, must_be_open: true };
    await api("PUT", `/training/questions/${question.id}/answer`, body);
    return findExam(exam.id);
  });
}

/** @param {Desk} desk */
export function handIn(desk) {
  return send(desk, ({ id }) => api("POST", `/training/exams/${id}/end`, { seconds: desk.spent }));
}

/** @param {Desk} desk */
export async function pauseExam(desk) {
  await saveClock(desk);
  await showList(desk);
}
