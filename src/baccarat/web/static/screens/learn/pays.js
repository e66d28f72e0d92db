// The lesson on bets. It settles a stake on each of a table's bets, and lists their house edges.

import { button } from "../../components/button.js";
import { field, numberBoxFor } from "../../components/fields.js";
import { figures } from "../../components/figures.js";
import { paylineWords } from "../../components/paylines.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _, percent } from "../../lib/i18n.js";
import { readAmount, toText } from "../../lib/money.js";
import { changed, watch } from "../../lib/state.js";
import { dealExample, explainAt, liveExample, newExample, paragraphs, sameCoup } from "./lesson.js";

/** @import { Example, LessonVisit } from "./lesson.js" */

/**
 * @typedef {object} Pays
 * @property {Api.TableRules} table
 * @property {string} stake The stake, as the user typed it.
 * @property {object} coup Names the coup in a request. If it is empty, a new one is dealt.
 * @property {Api.Odds | null} odds
 * @property {Example} example
 */

/** @param {Pays} state */
async function price(state) {
  state.odds = await api("POST", "/odds", { table: state.table.name });
  changed(state);
}

/**
 * Settle the stake on every bet of the table.
 * @param {Pays} state
 */
function settle(state, wanted = state.coup) {
  const request = async () => {
    const { bets } = state.table;
    const amount = toText(readAmount(state.stake));
    const stakes = Object.fromEntries(bets.map((bet) => [bet.name, amount]));
    const coup = await explainAt(state.table, { ...wanted, stakes });
    state.coup = sameCoup(coup);
    return coup;
  };
  return dealExample(state.example, request());
}

/** @param {LessonVisit} visit */
async function open({ table }) {
  // Only a coup that the server deals has multipliers.
  const coup = table.has_multipliers ? {} : { cards: table.drawing.first_example };
  /** @type {Pays} */
  const state = { table, stake: "20", coup, odds: null, example: newExample() };
  await unlessStarting(Promise.all([price(state), settle(state)]));
  return state;
}

/**
 * @param {Api.TableRules} table
 * @param {Api.Odds} odds
 */
function edgeFigures({ bets }, odds) {
  const rows = bets.map((bet) => [
    [bet.title, ...paylineWords(bet)],
    percent(odds.bets[bet.name].house_edge),
  ]);
  return figures([_("Bet"), _("House edge")], rows);
}

/** @param {Pays} state */
function view(state) {
  const edges = h("div");
  watch(state, () => fill(edges, state.odds && edgeFigures(state.table, state.odds)));
  const stake = numberBoxFor(state, "stake", { onchange: () => settle(state) });
  const controls = h(
    "div",
    { class: "row" },
    field(_("Stake on each bet"), stake),
    button(_("Deal a coup"), () => settle(state, {}), { class: "button primary" }),
  );
  const text = paragraphs(
    _(
      "Every bet pays less than its true odds. The house edge is the share of each stake that you lose on average, and no pattern or betting system changes it.",
    ),
    ...state.table.small_print,
  );
  return {
    text: [...text, controls],
    live: liveExample(state.example, state.table),
    more: [edges],
  };
}

/**
 * @param {Pays} state
 * @param {LessonVisit} visit
 */
function translate(state, { table }) {
  state.table = table;
  return Promise.all([price(state), settle(state)]);
}

export const paysLesson = { open, view, translate };
