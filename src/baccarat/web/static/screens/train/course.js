// What the drills, the exam and the Learners screen share: the current learner, the tabs between
// those screens, and the advice on what to practise next.

import { tabs } from "../../components/tabs.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall } from "../../lib/storage.js";

/** Return the current learner's name. The first learner's name is the empty string. */
export const learnerInUse = () => recall("learner", "");

/** @param {string} name */
export const learnerName = (name) => name || _("First learner");

/**
 * Return the tables at which a drill, or "exam", can be taken.
 * @type {(rules: Api.Rules, drill: string) => Api.TableRules[]}
 */
export const tablesFor = ({ tables }, drill) =>
  tables.filter(({ drills }) => drills.includes(drill));

/** @type {(table: string, learner: string) => Promise<Api.Progress>} */
export function fetchProgress(table, learner) {
  return api("GET", `/training/progress?${new URLSearchParams({ table, learner })}`);
}

/** @param {{ drill: string }} part */
const linkTo = ({ drill }) => (drill === "exam" ? "exam" : `train/${drill}`);

/**
 * Build the tabs that lead to each drill and to the other training screens.
 * @param {Api.DrillProgress[]} drills
 * @param {string} link The link of the current tab.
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
