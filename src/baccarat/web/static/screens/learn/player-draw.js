// The lesson on when Player draws. Pressing a total deals an example of it.

import { button } from "../../components/button.js";
import { h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { changed, watch } from "../../lib/state.js";
import {
  dealExample,
  explainAt,
  instruction,
  liveExample,
  newExample,
  paragraphs,
  translateExample,
} from "./lesson.js";

/** @import { Example, LessonVisit } from "./lesson.js" */

/** @typedef {{ total: number | null, example: Example }} PlayerDraw */

/**
 * @param {PlayerDraw} state
 * @param {{ total: number | null, example: string }} entry
 * @param {Api.TableRules} table
 */
function choose(state, { total, example: cards }, table) {
  state.total = total;
  changed(state);
  return dealExample(state.example, explainAt(table, { cards }));
}

/** @param {LessonVisit} visit */
async function open({ table }) {
  // Begin with the highest total that draws. Printed cards may leave only one total, or none.
  const possible = table.drawing.player_chart.filter((entry) => entry.example);
  const first = possible.findLast((entry) => entry.action === "draw") ?? possible.at(0);
  const state = { total: first?.total ?? null, example: newExample() };
  const example = { total: state.total, example: table.drawing.first_example };
  await unlessStarting(choose(state, first ?? example, table));
  return state;
}

/**
 * @param {PlayerDraw} state
 * @param {LessonVisit} visit
 */
function view(state, { table }) {
  const words = { draw: _("Draw"), stand: _("Stand"), natural: _("Natural") };
  const picks = table.drawing.player_chart.map((entry) => {
    const label = [h("b", {}, entry.total), h("span", {}, words[entry.action])];
    return button(label, () => choose(state, entry, table), {
      class: `pick ${entry.action}`,
      disabled: !entry.example,
    });
  });
  watch(state, () =>
    picks.forEach((pick, total) => (pick.ariaPressed = String(total === state.total))),
  );
  const text = paragraphs(table.drawing.sentences.natural, table.drawing.sentences.player);
  const invitation = instruction(_("Press a total to see Player start with it."));
  return {
    text: [...text, invitation, h("div", { class: "picks five" }, picks)],
    live: liveExample(state.example, table),
  };
}

/** @type {(state: PlayerDraw, visit: LessonVisit) => Promise<void>} */
const translate = ({ example }, visit) => translateExample(example, visit);

export const playerDrawLesson = { open, view, translate };
