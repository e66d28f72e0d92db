// The question at the end of a lesson. The engine sets it and knows its answer.

import { button } from "../../components/button.js";
import { announce } from "../../lib/announcer.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { sideName, WINNERS } from "../../lib/sides.js";
import { changed, inTurn, watch } from "../../lib/state.js";
import { learnerInUse } from "../train/course.js";
import { announceQuestion, questionView } from "../train/question.js";
import { markedPanel } from "../train/verdict.js";

/** @import { Posed } from "../train/question.js" */

/** @typedef {Pick<Api.Verdict, "correct" | "given" | "solution" | "message" | "explanation">} Marked */
/** A question is drawn as a key, which gives its words in any language.
 * @typedef {object} Source
 * @property {() => Promise<string>} draw
 * @property {(key: string) => Promise<Posed>} pose
 * @property {(key: string, given: string, seconds: number) => Promise<Marked>} mark
 */
/** @typedef {{ source: Source, key: string, typed: string, askedAt: number, question: Posed | null, verdict: Marked | null }} Quiz */

/** @type {(drill: string) => Source} */
export const fromDrill = (drill) => ({
  draw: async () =>
    (await api("POST", "/training/questions", { drill, learner: learnerInUse() })).id,
  pose: (id) => api("GET", `/training/questions/${id}`),
  mark: (id, answer, seconds) =>
    api("PUT", `/training/questions/${id}/answer`, { answer, seconds }),
});

/** @type {(prompt: string, labels: Record<string, string>) => Posed} */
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

/** @type {(cards?: string) => Promise<Api.ExplainedCoup>} */
const explain = (cards) => api("POST", "/explain", { cards });

/** @type {Source} */
export const whoWins = {
  draw: async () => (await explain()).cards.join(" "),
  async pose(cards) {
    const { player, banker } = await explain(cards);
    const labels = Object.fromEntries(WINNERS.map((side) => [side, sideName(side)]));
    return {
      ...posed(_("All the cards are out. Which hand wins?"), labels),
      player: player.cards,
      banker: banker.cards,
    };
  },
  async mark(cards, given) {
    const { winner, result } = await explain(cards);
    return marked(given, String(winner), [result]);
  },
};

/** @type {Source} */
export const nextMark = {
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

/** @type {(source: Source) => Quiz} */
export const newQuiz = (source) => ({
  source,
  key: "",
  typed: "",
  askedAt: 0,
  question: null,
  verdict: null,
});

/** @param {Quiz} quiz */
async function askOne(quiz) {
  const key = await quiz.source.draw();
  const question = await quiz.source.pose(key);
  changed(Object.assign(quiz, { key, question, verdict: null, typed: "", askedAt: Date.now() }));
  announceQuestion(question);
}

/** @type {(quiz: Quiz, given: string) => Promise<unknown>} */
function answer(quiz, given) {
  return inTurn(quiz, async () => {
    if (quiz.verdict) return;
    const verdict = await quiz.source.mark(
      quiz.key,
      given,
      Math.max(0, Date.now() - quiz.askedAt) / 1000,
    );
    changed(Object.assign(quiz, { verdict }));
    announce(verdict.message, ...verdict.explanation);
  });
}

/** @param {Quiz} quiz */
export async function translateQuiz(quiz) {
  const { source, key, question, verdict } = quiz;
  // After a restart the server has forgotten the question, and its words stay as they are.
  quiz.question &&= await source.pose(key).catch(() => question);
  quiz.verdict = verdict && (await source.mark(key, verdict.given, 0).catch(() => verdict));
}

/** @param {Quiz} quiz */
export function quizView(quiz) {
  const question = questionView(quiz, (given) => answer(quiz, given));
  const [felt, feedback] = [
    h("div", { class: "felt" }, question.elements),
    h("div", { class: "feedback" }),
  ];
  const start = button(_("Check yourself with a question"), () => askOne(quiz), {
    class: "button primary",
  });
  const element = h("div", { class: "quiz" }, start);
  watch(quiz, () => {
    if (!quiz.question) return;
    if (!element.contains(felt)) fill(element, felt, feedback);
    question.pose(quiz.question);
    if (quiz.verdict) question.mark(quiz.verdict);
    const another = button(_("Next question"), () => askOne(quiz), { class: "button primary" });
    fill(feedback, quiz.verdict && markedPanel(quiz.verdict, another));
    another.focus();
  });
  return element;
}
