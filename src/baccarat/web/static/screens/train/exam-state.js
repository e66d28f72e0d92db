// The state and actions of the Exam screen. The server stores the exam and marks it. The page only
// measures the time spent on the open question, and saves that regularly.

import { notify } from "../../components/notice.js";
import { api, hasCode } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { changed, enqueue } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";
import { fetchProgress, learnerInUse, tablesFor } from "./course.js";
import { announceQuestion } from "./question.js";

/**
 * The most seconds that count between two readings of the clock. A longer gap means that the device
 * was asleep.
 */
const LONGEST_TICK = 2;
/**
 * The seconds between saves of the clock. The clock also stops if a save takes longer than this.
 */
const SAVE_EVERY = 5;

/**
 * @typedef {object} ExamState
 * @property {Api.Progress} progress
 * @property {Api.ExamSummary[]} exams The learner's exams, newest first.
 * @property {Api.ExamTerms} terms The length, time limit and pass mark of a new exam.
 * @property {string} table
 * @property {string} seed The seed for a new exam, as typed.
 * @property {string} typed An amount that has been typed, but not yet given as the answer.
 * @property {Api.Exam | null} exam
 * @property {number} spent The seconds spent on the open question.
 * @property {number} readAt When `spent` was last updated.
 * @property {number} savedAt When the latest save of the clock was sent.
 * @property {boolean} saving Whether that save is still unanswered.
 * @property {boolean} sending Whether an answer is on its way.
 * @property {boolean} failed Whether the latest request failed.
 */

const now = () => performance.now() / 1000;

/**
 * Return whether the server seems unreachable, so that an answer could not be saved now.
 * @param {ExamState} state
 */
export function cannotSave({ failed, saving, savedAt }) {
  return failed || (saving && now() - savedAt > SAVE_EVERY);
}

/**
 * Update the time spent, and return the time left. The clock runs only while the learner can see
 * the question and answer it.
 * @param {ExamState} state
 */
export function secondsLeft(state) {
  const passed = Math.min(now() - state.readAt, LONGEST_TICK);
  state.readAt = now();
  if (!document.hidden && !state.sending && !cannotSave(state)) state.spent += passed;
  return state.exam ? Math.max(0, state.exam.time_limit - state.exam.seconds - state.spent) : 0;
}

/** @type {(state: ExamState, exam: Api.Exam | null) => void} */
function showExam(state, exam) {
  const spent = exam?.seconds_on_question ?? 0;
  Object.assign(state, { exam, spent, typed: "", readAt: now(), savedAt: now(), failed: false });
  changed(state);
  if (exam?.question) announceQuestion(exam.question);
}

/**
 * Fetch an exam. If it has been deleted, tell the user and return null.
 * @type {(id: string) => Promise<Api.Exam | null>}
 */
const findExam = (id) =>
  api("GET", `/training/exams/${encodeURIComponent(id)}`).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
    notify(error.message);
    return null;
  });

/** @type {(learner: string) => Promise<Api.Exams>} */
const fetchExams = (learner) => api("GET", `/training/exams?${new URLSearchParams({ learner })}`);

/**
 * Load the screen's state. The address is `exam`, `exam/SEED` or `exam/id/ID`.
 * @type {(visit: Visit) => Promise<ExamState>}
 */
export async function openExamState({ rules, path: [, seed = "", id = ""] }) {
  const table = tablesFor(rules, "exam")[0].name;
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

/** @param {ExamState} state */
export function translateExamState(state) {
  return enqueue(state, async () => {
    state.progress = await fetchProgress(state.table, state.progress.learner);
    const exam = state.exam && (await findExam(state.exam.id));
    if (exam?.question?.id === state.exam?.question?.id) state.exam = exam;
    else showExam(state, exam);
  });
}

/** @param {ExamState} state */
export function startExam(state) {
  const seed = state.seed.trim();
  if (!/^\d{0,15}$/.test(seed))
    throw new UserError(_("A seed is a whole number of up to 15 digits."));
  const asked = {
    seed: seed ? Number(seed) : null,
    table: state.table,
    learner: state.progress.learner,
  };
  return enqueue(state, async () => {
    if (!state.exam) showExam(state, await api("POST", "/training/exams", asked));
  });
}

/** @param {ExamState} state */
export async function showList(state) {
  Object.assign(state, await fetchExams(state.progress.learner));
  showExam(state, null);
}

/** @type {(state: ExamState, id: string) => Promise<void>} */
export async function deleteExam(state, id) {
  await api("DELETE", `/training/exams/${id}`);
  await showList(state);
}

/**
 * Show the exam as the server has it, if it has moved on from the question that is shown.
 * @type {(state: ExamState, exam: Api.Exam | null) => Promise<void>}
 */
async function catchUp(state, exam) {
  if (!exam) return showList(state);
  state.failed = false;
  if (exam.question?.id === state.exam?.question?.id) {
    state.spent = Math.max(state.spent, exam.seconds_on_question);
  } else {
    showExam(state, exam);
    notify(_("The exam had already moved on. This is where it stands now."));
  }
}

/**
 * Save the time spent on the open question. The reply also reveals whether the server is reachable,
 * and whether another tab has answered the question.
 * @param {ExamState} state
 */
export async function saveClock(state) {
  const { exam } = state;
  if (!exam?.question || state.saving || state.sending) return;
  Object.assign(state, { saving: true, savedAt: now() });
  const isCurrent = () => state.exam === exam && !state.sending;
  try {
    const body = { question: exam.question.id, seconds: state.spent };
    const stored = await api("PUT", `/training/exams/${exam.id}/clock`, body).catch((error) => {
      if (hasCode(error, "not_found")) return findExam(exam.id);
      throw error;
    });
    if (isCurrent()) await catchUp(state, stored);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (isCurrent()) state.failed = true;
  } finally {
    state.saving = false;
  }
}

/**
 * Hand the exam in if its time is up, or else save the clock if that is due. Call this once a
 * second.
 * @param {ExamState} state
 */
export function keepTime(state) {
  if (!state.exam?.question || state.sending || document.hidden) return;
  if (secondsLeft(state) === 0 && !cannotSave(state)) return handIn(state);
  return (state.failed || now() - state.savedAt >= SAVE_EVERY) && saveClock(state);
}

/**
 * Send a request about the open question, with the clock stopped. It is dropped if an earlier
 * request has already moved the exam on.
 * @param {ExamState} state
 * @param {(exam: Api.Exam, question: Api.Question) => Promise<Api.Exam | null>} request
 */
function send(state, request) {
  const shown = state.exam?.question?.id;
  return enqueue(state, async () => {
    const { exam } = state;
    if (!exam?.question || exam.question.id !== shown) return;
    secondsLeft(state);
    state.sending = true;
    try {
      const stored = await request(exam, exam.question);
      if (stored) showExam(state, stored);
      else await showList(state);
    } catch (error) {
      state.failed = !["bad_input", "out_of_turn", "not_found"].some((code) =>
        hasCode(error, code),
      );
      if (!state.failed) await catchUp(state, await findExam(exam.id));
      throw error;
    } finally {
      Object.assign(state, { sending: false, readAt: now() });
    }
  });
}

/** @type {(state: ExamState, answer: string) => Promise<unknown>} */
export function answerExam(state, answer) {
  return send(state, async (exam, question) => {
    const body = { answer, seconds: state.spent, must_be_open: true };
    await api("PUT", `/training/questions/${question.id}/answer`, body);
    return findExam(exam.id);
  });
}

/** @param {ExamState} state */
export function handIn(state) {
  return send(state, ({ id }) =>
    api("POST", `/training/exams/${id}/end`, { seconds: state.spent }),
  );
}

/** @param {ExamState} state */
export async function pauseExam(state) {
  await saveClock(state);
  await showList(state);
}
