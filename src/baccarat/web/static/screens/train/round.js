// The state of a drill: a round of questions that the server sets and marks.

import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { api, Refusal } from "../../lib/api.js";
import { _, number } from "../../lib/i18n.js";
import { changed, inTurn } from "../../lib/state.js";
import { recall, remember } from "../../lib/storage.js";
import { fetchProgress, learnerInUse } from "./course.js";
import { announceQuestion } from "./question.js";

export const QUESTIONS_A_ROUND = 10;

/**
 * @typedef {{ kind: "ready" }
 *   | { kind: "question", question: Api.Question, askedAt: number }
 *   | { kind: "verdict", question: Api.Question, verdict: Api.Verdict }
 *   | { kind: "result", correct: number, seconds: number }} Step
 */

/**
 * @typedef {object} Round
 * @property {Api.DrillProgress[]} drills
 * @property {Api.Advice} next What to practise.
 * @property {string} learner
 * @property {string} level Of the full table. Empty lets it rise by itself.
 * @property {number} current Which of them this is.
 * @property {string} table The one whose payouts are asked.
 * @property {Step} step
 * @property {Api.Verdict[]} verdicts
 * @property {string} typed An amount, not yet given as the answer.
 * @property {boolean} busy
 * @property {{ lit: string | null, measure: string }} heatMap
 */

/**
 * @param {Visit} visit
 * @returns {Promise<Round>}
 */
export async function openRound({ rules, path }) {
  const last = recall("drill-table", "");
  const table = (rules.tables.find(({ name }) => name === last) ?? rules.tables[0]).name;
  const progress = await fetchProgress(table, learnerInUse());
  const asked = progress.drills.findIndex(({ drill }) => drill === path[1]);
  return {
    ...progress,
    level: "",
    current: Math.max(0, asked),
    table,
    step: { kind: "ready" },
    verdicts: [],
    typed: "",
    busy: false,
    heatMap: { lit: null, measure: recall("heat", "accuracy") },
  };
}

/**
 * @param {Round} round
 * @param {string | null} lit
 */
async function updateProgress(round, lit) {
  Object.assign(round, await fetchProgress(round.table, round.learner));
  round.heatMap.lit = lit;
  changed(round.heatMap);
}

/**
 * @param {Round} round
 * @param {Step} step
 */
function moveTo(round, step) {
  round.step = step;
  changed(round);
}

/**
 * One request at a time, so that a double click answers once.
 * @param {Round} round
 * @param {() => Promise<void>} request
 */
async function once(round, request) {
  if (round.busy) return;
  round.busy = true;
  await inTurn(round, request).finally(() => (round.busy = false));
}

/**
 * @param {Round} round
 * @param {Api.Question} question
 */
function pose(round, question) {
  round.typed = "";
  moveTo(round, { kind: "question", question, askedAt: performance.now() });
  announceQuestion(question);
}

/** @param {Round} round */
async function poseAnother(round) {
  const { drill } = round.drills[round.current];
  const asked = {
    drill,
    table: round.table,
    learner: round.learner,
    level: Number(round.level) || null,
  };
  pose(round, await api("POST", "/training/questions", asked));
}

/** @param {Round} round */
export function nextQuestion(round) {
  return once(round, () => poseAnother(round));
}

/** @param {Round} round */
export function beginRound(round) {
  round.verdicts = [];
  return nextQuestion(round);
}

/**
 * @param {Round} round
 * @param {string} answer
 */
export async function giveAnswer(round, answer) {
  if (round.step.kind !== "question") return;
  const { question, askedAt } = round.step;
  const body = { answer, seconds: (performance.now() - askedAt) / 1000 };
  await once(round, async () => {
    try {
      takeVerdict(
        round,
        question,
        await api("PUT", `/training/questions/${question.id}/answer`, body),
      );
    } catch (error) {
      if (error instanceof Refusal && error.code === "not_found") await poseAnother(round);
      throw error;
    }
  });
}

/**
 * @param {Round} round
 * @param {Api.Question} question
 * @param {Api.Verdict} verdict
 */
function takeVerdict(round, question, verdict) {
  if (verdict.follow_up) return pose(round, verdict.follow_up);
  round.verdicts.push(verdict);
  announce(verdict.message, ...(verdict.correct ? [] : verdict.explanation));
  moveTo(round, { kind: "verdict", question, verdict });
  // Not awaited: the next question need not wait for the heat map.
  updateProgress(round, verdict.cell).catch((error) => notify(error.message));
}

/** @param {Round} round */
export function finishRound(round) {
  const { verdicts } = round;
  const result = {
    correct: verdicts.filter((verdict) => verdict.correct).length,
    seconds: verdicts.reduce((total, verdict) => total + verdict.seconds, 0) / QUESTIONS_A_ROUND,
  };
  moveTo(round, { kind: "result", ...result });
  announce(resultWords(result));
}

/** @param {{ correct: number, seconds: number }} result */
export function resultWords({ correct, seconds }) {
  return _("{correct} of {asked} right, in {seconds} seconds on average.", {
    correct,
    asked: QUESTIONS_A_ROUND,
    seconds: number(seconds, 1),
  });
}

/**
 * @param {Round} round
 * @param {string} table
 */
export function changeDrillTable(round, table) {
  round.table = table;
  remember("drill-table", table);
  return inTurn(round, async () => {
    if (round.step.kind === "question") await poseAnother(round);
    await updateProgress(round, null);
  });
}

/**
 * @param {Round} round
 * @param {string} level
 */
export function changeLevel(round, level) {
  round.level = level;
  return round.step.kind === "question" && nextQuestion(round);
}

/** @param {Round} round */
export async function resetDrill(round) {
  await api(
    "DELETE",
    `/training/progress/${round.drills[round.current].drill}?${new URLSearchParams({ learner: round.learner })}`,
  );
  await updateProgress(round, null);
}

/** @param {Round} round */
export function translateRound(round) {
  return inTurn(round, async () => {
    const { step } = round;
    Object.assign(round, await fetchProgress(round.table, round.learner));
    if (!("question" in step)) return;
    // After a restart the server has forgotten the question, and its words stay as they are.
    const again = await api("GET", `/training/questions/${step.question.id}`).catch(() => null);
    if (again)
      Object.assign(step, { question: again }, "verdict" in step && { verdict: again.verdict });
  });
}
