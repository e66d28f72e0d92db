// The state of an exam. Its clock runs on while the page is reloaded or left.

import { api, Refusal } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { changed, inTurn } from "../../lib/state.js";
import { recall, remember, thisTab } from "../../lib/storage.js";
import { fetchProgress, learnerInUse } from "./course.js";
import { announceQuestion } from "./question.js";

/**
 * @typedef {object} Desk
 * @property {Api.Progress} progress
 * @property {string} table
 * @property {string} seed As typed.
 * @property {string} typed
 * @property {Api.Exam | null} exam
 * @property {number} askedAt When the clock stood at the exam's `seconds`.
 */

/** @param {Desk} desk */
const secondsSpent = ({ askedAt }) => Math.max(0, Date.now() - askedAt) / 1000;

/** @param {Desk} desk */
export function secondsLeft(desk) {
  return desk.exam ? Math.max(0, desk.exam.time_limit - desk.exam.seconds - secondsSpent(desk)) : 0;
}

/** @type {(desk: Desk, exam: Api.Exam | null) => void} */
export function lay(desk, exam) {
  Object.assign(desk, { exam, typed: "", askedAt: Date.now() });
  remember(
    "exam",
    exam && { id: exam.id, askedAt: desk.askedAt, learner: desk.progress.learner },
    thisTab,
  );
  changed(desk);
  if (exam?.question) announceQuestion(exam.question);
}

/** Null once a restart has forgotten it. @type {(id: string) => Promise<Api.Exam | null>} */
const findExam = (id) =>
  api("GET", `/training/exams/${id}`).catch((error) => {
    if (error instanceof Refusal && error.code === "not_found") return null;
    throw error;
  });

/** @type {(visit: Visit) => Promise<Desk>} */
export async function openDesk({ rules, path }) {
  const { id, askedAt, learner } = recall("exam", { id: "", askedAt: 0, learner: "" }, thisTab);
  const table = rules.tables[0].name;
  const progress = await fetchProgress(table, learnerInUse());
  const exam = id && learner === progress.learner ? await findExam(id) : null;
  return { progress, table, seed: path[1] ?? "", typed: "", exam, askedAt };
}

/** @param {Desk} desk */
export async function translateDesk(desk) {
  desk.progress = await fetchProgress(desk.table, desk.progress.learner);
  desk.exam &&= await findExam(desk.exam.id);
}

/** @param {Desk} desk */
export async function startExam(desk) {
  const seed = desk.seed.trim();
  if (!/^\d{0,15}$/.test(seed))
    throw new Mistake(_("A seed is a whole number of up to 15 digits."));
  const asked = {
    seed: seed ? Number(seed) : null,
    table: desk.table,
    learner: desk.progress.learner,
  };
  lay(desk, await api("POST", "/training/exams", asked));
}

/** @type {(desk: Desk, answer: string) => Promise<unknown>} */
export function answerExam(desk, answer) {
  const { exam } = desk;
  return inTurn(desk, async () => {
    if (desk.exam !== exam || !exam?.question) return;
    await api("PUT", `/training/questions/${exam.question.id}/answer`, {
      answer,
      seconds: secondsSpent(desk),
    });
    lay(desk, await findExam(exam.id));
  });
}

/** @param {Desk} desk */
export function handIn(desk) {
  return inTurn(desk, async () => {
    if (!desk.exam?.question) return;
    lay(
      desk,
      await api("POST", `/training/exams/${desk.exam.id}/end`, { seconds: secondsSpent(desk) }),
    );
  });
}
