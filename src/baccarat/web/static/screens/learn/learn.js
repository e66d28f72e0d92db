// The Learn screen. It shows one lesson at a time: some text, a live example from the server, and a
// quiz question. A menu chooses the table whose rules they all follow.

import { tableField } from "../../components/fields.js";
import { tabs } from "../../components/tabs.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { changed, enqueue, watch } from "../../lib/state.js";
import { studyAt, studyTable } from "../../lib/study-table.js";
import { UserError } from "../../lib/user-errors.js";
import { anyCardsLesson } from "./any-cards.js";
import { bankerDrawLesson } from "./banker-draw.js";
import { basicsLesson } from "./basics.js";
import { paysLesson } from "./pays.js";
import { playerDrawLesson } from "./player-draw.js";
import { countColumns, fromDrill, openQuiz, quizView, translateQuiz, whoWins } from "./quiz.js";
import { roadsLesson } from "./roads.js";
import { totalsLesson } from "./totals.js";

/**
 * A lesson's view returns its `text`, its `live` example, and optionally `more` text to follow
 * them.
 * @typedef {ScreenDefinition<any, { text: Child[], live: Child[], more?: Child[] }, LessonVisit>} Lesson
 */
/** @typedef {{ current: number, table: string, state: object, quiz: Quiz }} Learning */
/** @import { LessonVisit } from "./lesson.js" */
/** @import { Quiz, Source } from "./quiz.js" */

/**
 * List the lessons in order. `drill` names the drill that practises the lesson. The quiz takes its
 * questions from `asks`, or else from that drill.
 * @returns {{ link: string, title: string, lesson: Lesson, drill?: string, asks?: (table: Api.TableRules) => Source }[]}
 */
function lessons() {
  return [
    {
      link: "learn/game",
      title: _("The basics"),
      lesson: basicsLesson,
      drill: "totals",
      asks: whoWins,
    },
    { link: "learn/totals", title: _("Totals"), lesson: totalsLesson, drill: "totals" },
    { link: "learn/player", title: _("Player's draw"), lesson: playerDrawLesson, drill: "player" },
    { link: "learn/banker", title: _("Banker's draw"), lesson: bankerDrawLesson, drill: "banker" },
    { link: "learn/pays", title: _("Bets and pays"), lesson: paysLesson, drill: "payouts" },
    { link: "learn/roads", title: _("Roads"), lesson: roadsLesson, asks: () => countColumns },
    { link: "hand", title: _("Any cards"), lesson: anyCardsLesson, drill: "coup", asks: whoWins },
  ];
}

/**
 * @param {Visit} visit
 * @param {string} name
 * @returns {LessonVisit}
 */
function atTable(visit, name) {
  const table = visit.rules.tables.find((offered) => offered.name === name);
  if (!table) throw new UserError(_("The table {name} is not on offer here.", { name }));
  return { ...visit, table };
}

/**
 * @param {number} current
 * @param {LessonVisit} visit
 * @returns {Promise<Learning>}
 */
async function openLesson(current, visit) {
  const { table } = visit;
  const { link, lesson, drill = "", asks } = lessons()[current];
  const source =
    asks?.(table) ?? (table.drills.includes(drill) ? fromDrill(drill, table) : whoWins(table));
  const state = await lesson.open(visit);
  const quiz = openQuiz(link.replace("learn/", ""), table.name, source);
  return { current, table: table.name, state, quiz };
}

/** @param {Visit} visit */
function open(visit) {
  const [screen, cards, named] = visit.path;
  const wanted = screen === "hand" ? "hand" : visit.path.join("/");
  const asked = lessons().findIndex(({ link }) => link === wanted);
  // A link to some cards must mean the same to everyone, so it does not follow the user's choice.
  const isLinkToCards = screen === "hand" && cards !== undefined;
  const { tables } = visit.rules;
  const table = isLinkToCards ? named || tables[0].name : studyTable(tables).name;
  return openLesson(Math.max(0, asked), atTable(visit, table));
}

/**
 * @param {Learning} learning
 * @param {LessonVisit} visit
 */
function lessonView({ current, state, quiz }, visit) {
  const all = lessons();
  const { title, lesson, drill = "" } = all[current];
  const { text, live, more } = lesson.view(state, visit);
  const next = all[current + 1] ?? { link: "train", title: _("Train") };
  const onward = h(
    "a",
    { class: "onward", href: `#/${next.link}` },
    _("Next: {title}", { title: next.title }),
    " →",
  );
  const practice =
    visit.table.drills.includes(drill) &&
    h("a", { href: `#/train/${drill}` }, _("Practise this in a drill"));
  return [
    h("div", { class: "prose" }, h("h1", {}, title), text),
    h("div", { class: "live" }, live),
    h(
      "div",
      { class: "prose" },
      more,
      quizView(quiz, visit.signal),
      h("p", { class: "ways" }, practice, onward),
    ),
  ];
}

/**
 * @param {Learning} learning
 * @param {Visit} visit
 */
function view(learning, visit) {
  /** @param {Api.TableRules} table */
  const choose = (table) =>
    enqueue(learning, async () => {
      if (table.name === learning.table) return changed(learning);
      lesson.ariaBusy = "true";
      try {
        // Any cards in the address were dealt under the old rules, so the lesson starts afresh.
        const afresh = { ...visit, table, path: visit.path.slice(0, 1) };
        Object.assign(learning, await openLesson(learning.current, afresh));
        studyAt(table.name);
      } finally {
        lesson.ariaBusy = null;
        changed(learning); // After a failure, this puts the menu back to the table that is shown.
      }
    });
  const menu = tableField(visit.rules, learning.table, choose);
  const lesson = h("div", { class: "lesson" });
  watch(learning, () => {
    /** @type {HTMLSelectElement} */ (menu.querySelector("select")).value = learning.table;
    fill(lesson, lessonView(learning, atTable(visit, learning.table)));
  });
  const top = h(
    "div",
    { class: "lessons-top" },
    tabs(_("Lessons"), lessons(), learning.current),
    menu,
  );
  return h("div", { class: "page learn" }, top, lesson);
}

/**
 * @param {Learning} learning
 * @param {Visit} visit
 */
function translate({ current, table, state, quiz }, visit) {
  const { lesson } = lessons()[current];
  return Promise.all([lesson.translate(state, atTable(visit, table)), translateQuiz(quiz)]);
}

export const learnScreen = { open, view, translate };
