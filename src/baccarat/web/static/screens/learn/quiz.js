// The quiz at the end of a lesson, which asks one question at a time. The correct answers come from
// the server. It also stores which question each learner has open, so that a reload brings the same
// one back.

import { button } from "../../components/button.js";
import { announce } from "../../lib/announcer.js";
import { api, hasCode } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { shortcuts } from "../../lib/shortcuts.js";
import { sideName, WINNERS } from "../../lib/sides.js";
import { changed, enqueue, watch } from "../../lib/state.js";
import { UserError } from "../../lib/user-errors.js";
import { learnerInUse } from "../train/course.js";
import { announceQuestion, questionView } from "../train/question.js";
import { markedPanel } from "../train/verdict.js";
import { explainAt } from "./lesson.js";

/** @import { QuestionContent } from "../train/question.js" */

/** @typedef {Pick<Api.Verdict, "correct" | "given" | "solution" | "message" | "explanation">} Marked */
/**
 * Where a quiz's questions come from. A question is identified by a key, such as its id or its
 * cards, from which it can be worded in any language.
 * @typedef {object} Source
 * @property {(learner: string) => Promise<string>} draw Picks a new question and returns its key.
 * @property {(key: string) => Promise<QuestionContent>} pose Returns the question in words.
 * @property {(key: string, given: string, seconds: number) => Promise<Marked>} mark Marks an
 *   answer.
 */
/**
 * @typedef {object} Quiz
 * @property {Source} source
 * @property {string} lesson
 * @property {string} table The name of the table whose rules are asked about.
 * @property {string} learner
 * @property {string} key
 * @property {string} typed
 * @property {number} askedAt
 * @property {boolean} restored Whether the question was left open on an earlier visit.
 * @property {QuestionContent | null} question
 * @property {Marked | null} verdict
 */

/**
 * Take the questions from one of the training drills.
 * @type {(drill: string, table: Api.TableRules) => Source}
 */
export const fromDrill = (drill, table) => ({
  draw: async (learner) =>
    (await api("POST", "/training/questions", { drill, learner, table: table.name })).id,
  pose: (id) => api("GET", `/training/questions/${id}`),
  mark: (id, answer, seconds) =>
    api("PUT", `/training/questions/${id}/answer`, { answer, seconds }),
});

/** @type {(prompt: string, labels: Record<string, string>) => QuestionContent} */
function posed(prompt, labels) {
  const choices = Object.entries(labels).map(([answer, label], i) => ({
    answer,
    label,
    key: String(i + 1),
  }));
  return { drill: "", prompt, choices, player: [], banker: [], seats: [] };
}

/** @type {(given: string, solution: string, explanation: string[]) => Marked} */
function marked(given, solution, explanation) {
  const correct = given === solution;
  return { correct, given, solution, explanation, message: correct ? _("Right") : _("Wrong") };
}

/**
 * Ask who wins a complete coup. The key is the coup's cards.
 * @type {(table: Api.TableRules) => Source}
 */
export const whoWins = (table) => ({
  draw: async () => (await explainAt(table)).cards.join(" "),
  async pose(cards) {
    const { player, banker } = await explainAt(table, { cards });
    const labels = Object.fromEntries(WINNERS.map((side) => [side, sideName(side)]));
    return {
      ...posed(_("All the cards are out. Which hand wins?"), labels),
      player: player.cards,
      banker: banker.cards,
    };
  },
  async mark(cards, given) {
    const { winner, result } = await explainAt(table, { cards });
    return marked(given, String(winner), [result]);
  },
});

/**
 * Ask how many columns the big road has after four results. The key is those results.
 * @type {Source}
 */
export const countColumns = {
  draw: async () =>
    Array.from({ length: 4 }, () => (Math.random() < 0.5 ? "player" : "banker")).join(" "),
  async pose(key) {
    const results = key
      .split(" ")
      .map((side) => sideName(/** @type {Winner} */ (side)))
      .join(", ");
    return posed(
      _("A shoe begins: {results}. How many columns does the big road have?", { results }),
      { 1: "1", 2: "2", 3: "3", 4: "4" },
    );
  },
  async mark(results, given) {
    /** @type {Api.Roads} */
    const { big_road: marks } = await api("POST", "/roads", { results });
    const columns = new Set(marks.map(({ column }) => column)).size;
    return marked(given, String(columns), [
      _("A column goes on while one side wins, and a new one starts when the other does."),
    ]);
  },
};

/**
 * Return a quiz at once, and restore its open question in the background.
 * @type {(lesson: string, table: string, source: Source) => Quiz}
 */
export function openQuiz(lesson, table, source) {
  const nothingAsked = { key: "", typed: "", askedAt: 0, question: null, verdict: null };
  const quiz = { source, lesson, table, learner: learnerInUse(), restored: false, ...nothingAsked };
  // A failure here is ignored, because asking for a question also brings back the open one.
  enqueue(quiz, () => restore(quiz)).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  return quiz;
}

/** @type {(quiz: Quiz, key: string, restored: boolean) => Promise<void>} */
async function show(quiz, key, restored) {
  const question = await quiz.source.pose(key);
  const fresh = { verdict: null, typed: "", askedAt: Date.now() };
  changed(Object.assign(quiz, { key, question, restored, ...fresh }));
  if (!restored) announceQuestion(question);
}

/** @param {Quiz} quiz */
async function restore(quiz) {
  const query = new URLSearchParams({ learner: quiz.learner, table: quiz.table });
  /** @type {Api.Quiz} */
  const { question, answer } = await api("GET", `/training/quizzes/${quiz.lesson}?${query}`);
  if (question && answer === null) await show(quiz, question, true);
}

/**
 * Store the quiz's question or its answer, and return the key of the stored question. That is
 * another key if the learner already has a question open.
 * @type {(quiz: Quiz, change: { question: string, answer?: string, replaces?: string }) => Promise<string>}
 */
const storeQuiz = async ({ lesson, learner, table }, change) =>
  (await api("PUT", `/training/quizzes/${lesson}`, { learner, table, ...change })).question;

/** @param {unknown} error */
const isGone = (error) => hasCode(error, "not_found");

/** @param {Quiz} quiz */
async function askOne(quiz) {
  const question = await quiz.source.draw(quiz.learner);
  const storedKey = await storeQuiz(quiz, { question });
  await show(quiz, storedKey, false).catch(async (error) => {
    if (!isGone(error)) throw error;
    await show(quiz, await storeQuiz(quiz, { question, replaces: storedKey }), false);
  });
}

/** @type {(quiz: Quiz, given: string) => Promise<unknown>} */
function answer(quiz, given) {
  const { key } = quiz;
  const seconds = Math.max(0, Date.now() - quiz.askedAt) / 1000;
  return enqueue(quiz, async () => {
    if (quiz.verdict || quiz.key !== key) return;
    const verdict = await quiz.source.mark(key, given, seconds).catch(async (error) => {
      if (isGone(error)) await askOne(quiz);
      throw error;
    });
    await storeQuiz(quiz, { question: key, answer: verdict.given });
    changed(Object.assign(quiz, { verdict }));
    announce(verdict.message, ...verdict.explanation);
  });
}

/** @param {Quiz} quiz */
export function translateQuiz(quiz) {
  return enqueue(quiz, async () => {
    const { source, key, verdict } = quiz;
    try {
      quiz.question &&= await source.pose(key);
      quiz.verdict = verdict && (await source.mark(key, verdict.given, 0));
    } catch (error) {
      if (!isGone(error)) throw error;
      Object.assign(quiz, { question: null, verdict: null });
    }
  });
}

/**
 * @param {Quiz} quiz
 * @param {AbortSignal} signal
 */
export function quizView(quiz, signal) {
  const question = questionView(quiz, (given) => answer(quiz, given));
  const [felt, feedback] = [
    h("div", { class: "felt" }, question.elements),
    h("div", { class: "feedback" }),
  ];
  const ask = () => enqueue(quiz, () => askOne(quiz));
  const start = button(_("Check yourself with a question"), ask, {
    class: "button primary",
  });
  const element = h("div", { class: "quiz" }, start);
  watch(quiz, () => {
    if (!quiz.question) return;
    if (!element.contains(felt)) fill(element, felt, feedback);
    question.pose(quiz.question);
    if (quiz.verdict) question.mark(quiz.verdict);
    const another = button(_("Next question"), ask, { class: "button primary" });
    fill(feedback, quiz.verdict && markedPanel(quiz.verdict, another));
    another.focus();
  });
  shortcuts(element, signal);
  return element;
}
