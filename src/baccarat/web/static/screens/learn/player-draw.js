// The lesson on when Player draws. Pressing a total deals an example of it.

import { button } from "../../components/button.js";
import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _ } from "../../lib/i18n.js";
import { changed, watch } from "../../lib/state.js";
import {
  dealExample,
  instruction,
  liveExample,
  newExample,
  paragraphs,
  translateExample,
} from "./lesson.js";

/** @import { Example } from "./lesson.js" */

/** @typedef {{ total: number, example: Example }} PlayerDraw */

/**
 * @param {PlayerDraw} state
 * @param {Api.PlayerEntry} entry
 */
function choose(state, { total, example: cards }) {
  state.total = total;
  changed(state);
  return dealExample(state.example, api("POST", "/explain", { cards }));
}

/** @param {Visit} visit */
async function open({ rules }) {
  const state = { total: 5, example: newExample() };
  await unlessStarting(choose(state, rules.player_chart[state.total]));
  return state;
}

/**
 * @param {PlayerDraw} state
 * @param {Visit} visit
 */
function view(state, { rules }) {
  const words = { draw: _("Draw"), stand: _("Stand"), natural: _("Natural") };
  const picks = rules.player_chart.map((entry) => {
    const label = [h("b", {}, entry.total), h("span", {}, words[entry.action])];
    return button(label, () => choose(state, entry), { class: `pick ${entry.action}` });
  });
  watch(state, () =>
    picks.forEach((pick, total) => (pick.ariaPressed = String(total === state.total))),
  );
  const text = paragraphs(rules.drawing[2], rules.drawing[3]);
  const invitation = instruction(_("Press a total to see Player start with it."));
  return {
    text: [...text, invitation, h("div", { class: "picks five" }, picks)],
    live: liveExample(state.example),
  };
}

export const playerDrawLesson = {
  open,
  view,
  translate: (/** @type {PlayerDraw} */ { example }) => translateExample(example),
};
