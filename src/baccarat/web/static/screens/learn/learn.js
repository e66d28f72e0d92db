// The Learn screen. It shows one lesson at a time: some text, a live example from the server, and a
// quiz question.

import { tabs } from "../../components/tabs.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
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
 * @typedef {ScreenDefinition<any, { text: Child[], live: Child[], more?: Child[] }>} Lesson
 */
/** @typedef {{ current: number, state: object, quiz: Quiz }} Learning */
/** @import { Quiz, Source } from "./quiz.js" */

/**
 * List the lessons in order. `drill` names the drill that practises the lesson. The quiz takes its
 * questions from `asks`, or else from that drill.
 * @returns {{ link: string, title: string, lesson: Lesson, drill?: string, asks?: Source }[]}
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
    { link: "learn/roads", title: _("Roads"), lesson: roadsLesson, asks: countColumns },
    { link: "hand", title: _("Any cards"), lesson: anyCardsLesson, drill: "coup", asks: whoWins },
  ];
}

/**
 * @param {Visit} visit
 * @returns {Promise<Learning>}
 */
async function open(visit) {
  const wanted = visit.path[0] === "hand" ? "hand" : visit.path.join("/");
  const asked = lessons().findIndex(({ link }) => link === wanted);
  const current = Math.max(0, asked);
  const { link, lesson, drill = "", asks = fromDrill(drill) } = lessons()[current];
  const state = await lesson.open(visit);
  return { current, state, quiz: openQuiz(link.replace("learn/", ""), asks) };
}

/**
 * @param {Learning} learning
 * @param {Visit} visit
 */
function view({ current, state, quiz }, visit) {
  const all = lessons();
  const { title, lesson, drill } = all[current];
  const { text, live, more } = lesson.view(state, visit);
  const next = all[current + 1] ?? { link: "train", title: _("Train") };
  const onward = h(
    "a",
    { class: "onward", href: `#/${next.link}` },
    _("Next: {title}", { title: next.title }),
    " →",
  );
  const practice = drill && h("a", { href: `#/train/${drill}` }, _("Practise this in a drill"));
  return h(
    "div",
    { class: "page learn" },
    tabs(_("Lessons"), all, current),
    h(
      "div",
      { class: "lesson" },
      h("div", { class: "prose" }, h("h1", {}, title), text),
      h("div", { class: "live" }, live),
      h(
        "div",
        { class: "prose" },
        more,
        quizView(quiz, visit.signal),
        h("p", { class: "ways" }, practice, onward),
      ),
    ),
  );
}

/**
 * @param {Learning} learning
 * @param {Visit} visit
 */
function translate({ current, state, quiz }, visit) {
  return Promise.all([lessons()[current].lesson.translate(state, visit), translateQuiz(quiz)]);
}

export const learnScreen = { open, view, translate };
