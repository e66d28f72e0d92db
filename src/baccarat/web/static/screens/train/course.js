// What the drills, the exam and the class share: who is learning, and the way between them.

import { tabs } from "../../components/tabs.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall } from "../../lib/storage.js";

/** The first learner has no name. */
export const learnerInUse = () => recall("learner", "");

/** @param {string} name */
export const learnerName = (name) => name || _("First learner");

/** The drills whose questions depend on the table. */
export const DRILLS_WITH_BETS = ["payouts", "errors", "settle"];

/** The table last chosen in a drill. Advice is given for it. @param {Api.Rules} rules */
export function drillTable({ tables }) {
  return (tables.find(({ name }) => name === recall("drill-table", "")) ?? tables[0]).name;
}

/** @type {(table: string, learner: string) => Promise<Api.Progress>} */
export function fetchProgress(table, learner) {
  return api("GET", `/training/progress?${new URLSearchParams({ table, learner })}`);
}

/** @param {{ drill: string }} part */
const linkTo = ({ drill }) => (drill === "exam" ? "exam" : `train/${drill}`);

/**
 * @param {Api.DrillProgress[]} drills
 * @param {string} link The current one.
 */
export function courseTabs(drills, link) {
  const links = [
    ...drills.map((drill) => ({ link: linkTo(drill), title: drill.title })),
    { link: "exam", title: _("Exam") },
    { link: "class", title: _("Learners") },
  ];
  return tabs(
    _("Drills"),
    links,
    links.findIndex((part) => part.link === link),
  );
}

/** @param {Api.Progress} progress */
export function adviceLine({ learner, next }) {
  return h(
    "p",
    { class: "practise-next" },
    h("b", {}, learnerName(learner)),
    " · ",
    h("a", { href: `#/${linkTo(next)}` }, next.message),
  );
}
