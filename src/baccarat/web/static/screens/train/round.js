// The state and actions of a drill. A drill is taken in rounds of questions. The server chooses the
// questions, marks the answers and stores the round, so a reload or another tab continues the same
// one.

import { notify } from "../../components/notice.js";
import { announce } from "../../lib/announcer.js";
import { api, hasCode } from "../../lib/api.js";
import { _, number } from "../../lib/i18n.js";
import { changed, enqueue } from "../../lib/state.js";
import { recall } from "../../lib/storage.js";
import { studyAt, studyTable } from "../../lib/study-table.js";
import { fetchProgress, learnerInUse, tablesFor } from "./course.js";
import { announceQuestion } from "./question.js";

/**
 * @typedef {{ kind: "ready" }
 *   | { kind: "question", question: Api.Question, askedAt: number }
 *   | { kind: "verdict", question: Api.Question, verdict: Api.Verdict }
 *   | { kind: "result" }} RoundStep
 */

/**
 * @typedef {object} Round
 * @property {Api.DrillProgress[]} drills
 * @property {Api.Advice} next The advice on what to practise next.
 * @property {string} learner
 * @property {string} level The level of the full-table drill. If it is empty, the level rises by
 *   itself.
 * @property {number} current The index of this drill in `drills`.
 * @property {string} table The name of the table whose rules are asked about.
 * @property {string[]} tables The names of the tables at which this drill can be taken.
 * @property {{ table: string, level: string }} askedWith The settings with which the latest
 *   question was asked.
 * @property {RoundStep} step
 * @property {number} length How many questions make a round.
 * @property {Api.RoundMark[]} marks The marks of the questions answered so far.
 * @property {string} typed An amount that has been typed, but not yet given as the answer.
 * @property {boolean} busy
 * @property {{ lit: string | null, measure: string }} heatMap The highlighted cell, and whether the
 *   colours show accuracy or speed.
 */

/** @type {(drill: string, learner: string) => Promise<Api.Round>} */
const fetchRound = (drill, learner) =>
  api("GET", `/training/rounds/${drill}?${new URLSearchParams({ learner })}`);

/** @type {(stored: Api.Round) => RoundStep} */
function stepOf({ question }) {
  if (!question) return { kind: "ready" };
  if (question.verdict) return { kind: "verdict", question, verdict: question.verdict };
  return { kind: "question", question, askedAt: performance.now() };
}

/**
 * @param {Visit} visit
 * @returns {Promise<Round>}
 */
export async function openRound({ rules, path }) {
  const usual = studyTable(rules.tables).name;
  const progress = await fetchProgress(usual, learnerInUse());
  const asked = progress.drills.findIndex(({ drill }) => drill === path[1]);
  const current = Math.max(0, asked);
  const { drill } = progress.drills[current];
  const stored = await fetchRound(drill, progress.learner);
  const over = stored.marks.length === stored.length;
  const tables = tablesFor(rules, drill);
  const unfinishedAt = !over && tables.find(({ name }) => name === stored.table);
  // The drill on totals is the same everywhere, and has no menu for leaving a table.
  const table = ((drill !== "totals" && unfinishedAt) || studyTable(tables)).name;
  const level = String(stored.level ?? "");
  return {
    ...(table === usual ? progress : await fetchProgress(table, progress.learner)),
    level,
    askedWith: { table, level },
    current,
    table,
    tables: tables.map(({ name }) => name),
    step: over ? { kind: "result" } : stepOf(stored),
    length: stored.length,
    marks: stored.marks,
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
 * @param {RoundStep} step
 */
function moveTo(round, step) {
  round.step = step;
  changed(round);
}

/**
 * Make a request unless one is already under way, so that a double click answers only once.
 * @param {Round} round
 * @param {() => Promise<void>} request
 */
async function unlessBusy(round, request) {
  if (round.busy) return;
  round.busy = true;
  await enqueue(round, request).finally(() => (round.busy = false));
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

/**
 * Show the round as the server has it. Another tab may have answered more questions or changed the
 * table.
 * @param {Round} round
 * @param {Api.Round} stored
 */
function showStored(round, stored) {
  const table = round.tables.find((name) => name === stored.table) ?? round.table;
  if (table !== round.table) refreshHeatMap(Object.assign(round, { table }), null);
  const level = String(stored.level ?? "");
  Object.assign(round, { marks: stored.marks, level, askedWith: { table, level }, typed: "" });
  moveTo(round, stepOf(stored));
  if (round.step.kind === "question") announceQuestion(round.step.question);
}

/**
 * Update the heat map in the background, so that the next question does not wait for it.
 * @type {(round: Round, lit: string | null) => void}
 */
function refreshHeatMap(round, lit) {
  updateProgress(round, lit).catch((error) => notify(error.message));
}

/**
 * Fetch and show the next question. If the current one is unanswered, the new one replaces it.
 * @param {Round} round
 */
async function poseAnother(round) {
  const { drill } = round.drills[round.current];
  const asked = {
    table: round.table,
    learner: round.learner,
    level: Number(round.level) || null,
    replaces: round.step.kind === "question" ? round.step.question.id : null,
  };
  showStored(round, await api("POST", `/training/rounds/${drill}/next`, asked));
}

/**
 * Go on to the next question. After a round's last question, this starts a new round.
 * @param {Round} round
 */
export function nextQuestion(round) {
  return unlessBusy(round, () => poseAnother(round));
}

/**
 * @param {Round} round
 * @param {string} answer
 */
export async function giveAnswer(round, answer) {
  if (round.step.kind !== "question") return;
  const { question, askedAt } = round.step;
  const body = { answer, seconds: (performance.now() - askedAt) / 1000, must_be_open: true };
  await unlessBusy(round, async () => {
    try {
      takeVerdict(
        round,
        question,
        await api("PUT", `/training/questions/${question.id}/answer`, body),
      );
    } catch (error) {
      if (hasCode(error, "not_found") || hasCode(error, "out_of_turn")) {
        showStored(round, await fetchRound(question.drill, round.learner));
        refreshHeatMap(round, null);
      }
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
  round.marks.push(verdict);
  announce(verdict.message, ...(verdict.correct ? [] : verdict.explanation));
  moveTo(round, { kind: "verdict", question, verdict });
  refreshHeatMap(round, verdict.cell);
}

/** @param {Round} round */
export function finishRound(round) {
  moveTo(round, { kind: "result" });
  announce(...resultWords(round));
}

/**
 * Return two sentences: the round's score, and the average time for a question.
 * @param {Round} round
 */
export function resultWords({ marks, length }) {
  const correct = marks.filter((mark) => mark.correct).length;
  const seconds = marks.reduce((total, mark) => total + mark.seconds, 0) / length;
  return [
    _("You got {correct} of {asked} right.", { correct, asked: length }),
    _("A question took you {seconds} seconds on average.", { seconds: number(seconds, 1) }),
  ];
}

// The two menus below only set what the next question uses. They do not replace the open question,
// because each arrow key press in a closed menu already counts as a change.

/**
 * @param {Round} round
 * @param {string} table
 */
export function changeDrillTable(round, table) {
  changed(Object.assign(round, { table }));
  studyAt(table);
  return enqueue(round, () => updateProgress(round, null));
}

/**
 * @param {Round} round
 * @param {string} level
 */
export function changeLevel(round, level) {
  changed(Object.assign(round, { level }));
}

/**
 * Return whether the table or the level has been changed since the open question was asked.
 * @param {Round} round
 */
export function hasNewSettings({ step, table, level, askedWith }) {
  return step.kind === "question" && (table !== askedWith.table || level !== askedWith.level);
}

/** @param {Round} round */
export async function resetDrill(round) {
  const query = new URLSearchParams({ learner: round.learner, table: round.table });
  await api("DELETE", `/training/progress/${round.drills[round.current].drill}?${query}`);
  await updateProgress(round, null);
}

/** @param {Round} round */
export function translateRound(round) {
  return enqueue(round, async () => {
    const { step } = round;
    Object.assign(round, await fetchProgress(round.table, round.learner));
    if (!("question" in step)) return;
    const stored = await fetchRound(step.question.drill, round.learner);
    const { question } = stored;
    const stillOpen =
      step.kind === "question" && question?.id === step.question.id && !question.verdict;
    if (stillOpen) step.question = question;
    else Object.assign(round, { marks: stored.marks, step: stepOf(stored) });
  });
}
