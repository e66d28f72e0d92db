// The lesson on bets. It settles a stake on each of a table's bets, and lists their house edges.

import { button } from "../../components/button.js";
import { field, numberBoxFor, tableField } from "../../components/fields.js";
import { figures } from "../../components/figures.js";
import { paylineWords } from "../../components/paylines.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { unlessStarting } from "../../lib/engine.js";
import { _, percent } from "../../lib/i18n.js";
import { readAmount, toText } from "../../lib/money.js";
import { changed, watch } from "../../lib/state.js";
import { dealExample, liveExample, newExample, paragraphs } from "./lesson.js";

/** @import { Example } from "./lesson.js" */

/**
 * @typedef {object} Pays
 * @property {Api.TableRules} table
 * @property {string} stake The stake, as the user typed it.
 * @property {string} cards
 * @property {Api.Odds | null} odds
 * @property {Example} example
 */

/** @param {Pays} state */
async function price(state) {
  const { table } = state;
  const odds = await api("POST", "/odds", { table: table.name }).catch((error) => {
    // Redraw, so that the previous table's edges do not stay under this table's name.
    changed(state);
    throw error;
  });
  if (table !== state.table) return;
  state.odds = odds;
  changed(state);
}

/**
 * Settle the stake on every bet of the table.
 * @param {Pays} state
 * @param {string | null} cards The coup's cards, or null to deal a new coup.
 */
function settle(state, cards = state.cards) {
  const request = async () => {
    const { name, bets } = state.table;
    const amount = toText(readAmount(state.stake));
    const stakes = Object.fromEntries(bets.map((bet) => [bet.name, amount]));
    const coup = await api("POST", "/explain", { cards, table: name, stakes });
    state.cards = coup.cards.join(" ");
    return coup;
  };
  return dealExample(state.example, request());
}

/**
 * @param {Pays} state
 * @param {Api.TableRules} table
 */
function chooseTable(state, table) {
  state.table = table;
  state.odds = null;
  return Promise.all([price(state), settle(state)]);
}

/** @param {Visit} visit */
async function open({ rules }) {
  const [table] = rules.tables;
  /** @type {Pays} */
  const state = { table, stake: "20", cards: "2h 2s 3d 4c 5s", odds: null, example: newExample() };
  await unlessStarting(chooseTable(state, table));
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

/**
 * @param {Pays} state
 * @param {Visit} visit
 */
function view(state, { rules }) {
  const edges = h("div");
  watch(state, () => fill(edges, state.odds && edgeFigures(state.table, state.odds)));
  const stake = numberBoxFor(state, "stake", { onchange: () => settle(state) });
  const controls = h(
    "div",
    { class: "row" },
    tableField(rules, state.table.name, (table) => chooseTable(state, table)),
    field(_("Stake on each bet"), stake),
    button(_("Deal a coup"), () => settle(state, null), { class: "button primary" }),
  );
  const text = paragraphs(
    _(
      "Every bet pays less than its true odds. The house edge is the share of each stake that you lose on average, and no pattern or betting system changes it.",
    ),
  );
  return { text: [...text, controls], live: liveExample(state.example), more: [edges] };
}

/**
 * @param {Pays} state
 * @param {Visit} visit
 */
function translate(state, { rules }) {
  return chooseTable(
    state,
    rules.tables.find(({ name }) => name === state.table.name) ?? state.table,
  );
}

export const paysLesson = { open, view, translate };
