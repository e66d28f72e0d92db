// The Learn screen: the rules, each with a live example from the server.

import { tabs } from "../../components/tabs.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { anyCardsLesson } from "./any-cards.js";
import { bankerDrawLesson } from "./banker-draw.js";
import { basicsLesson } from "./basics.js";
import { paysLesson } from "./pays.js";
import { playerDrawLesson } from "./player-draw.js";
import { roadsLesson } from "./roads.js";
import { totalsLesson } from "./totals.js";

/** @typedef {Part<any, { text: Child[], live: Child[], more?: Child[] }>} Lesson */
/** @typedef {{ current: number, state: object }} Learning */

/** @returns {{ link: string, title: string, lesson: Lesson }[]} */
function lessons() {
  return [
    { link: "learn/game", title: _("The basics"), lesson: basicsLesson },
    { link: "learn/totals", title: _("Totals"), lesson: totalsLesson },
    { link: "learn/player", title: _("Player's draw"), lesson: playerDrawLesson },
    { link: "learn/banker", title: _("Banker's draw"), lesson: bankerDrawLesson },
    { link: "learn/pays", title: _("Bets and pays"), lesson: paysLesson },
    { link: "learn/roads", title: _("Roads"), lesson: roadsLesson },
    { link: "hand", title: _("Any cards"), lesson: anyCardsLesson },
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
  return { current, state: await lessons()[current].lesson.open(visit) };
}

/**
 * @param {Learning} learning
 * @param {Visit} visit
 */
function view({ current, state }, visit) {
  const all = lessons();
  const { title, lesson } = all[current];
  const { text, live, more } = lesson.view(state, visit);
  const next = all[current + 1] ?? { link: "train", title: _("Train") };
  const onward = h(
    "a",
    { class: "onward", href: `#/${next.link}` },
    _("Next: {title}", { title: next.title }),
    " →",
  );
  return h(
    "div",
    { class: "page learn" },
    tabs(_("Lessons"), all, current),
    h(
      "div",
      { class: "lesson" },
      h("div", { class: "prose" }, h("h1", {}, title), text),
      h("div", { class: "live" }, live),
      h("div", { class: "prose" }, more, onward),
    ),
  );
}

/**
 * @param {Learning} learning
 * @param {Visit} visit
 */
function translate({ current, state }, visit) {
  return lessons()[current].lesson.translate(state, visit);
}

export const learnScreen = { open, view, translate };
