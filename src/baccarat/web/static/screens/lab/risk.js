// The Lab's "Evening" tool. It shows the distribution of the net result when the same stakes are
// placed on every coup. The API calls such a series of coups a trip.

import { button } from "../../components/button.js";
import { field, numberBoxFor, select } from "../../components/fields.js";
import { figures } from "../../components/figures.js";
import { panel } from "../../components/panel.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { _, number } from "../../lib/i18n.js";
import { readAmount, signed, toText } from "../../lib/money.js";
import { whenNew } from "../../lib/state.js";
import { readNumbers } from "../../lib/typed-numbers.js";
import { UserError } from "../../lib/user-errors.js";
import { removeButton } from "./conditions.js";
import { faultLine, faultsIn, showFaults } from "./faults.js";
import { checkMenus, refresh } from "./lab-state.js";
import { netChart } from "./net-chart.js";
import { figureList, results, toolLayout } from "./results.js";
import { tableRequest } from "./work.js";

/** @import { LabState, Tool } from "./lab-state.js" */
/** @import { Work } from "./work.js" */

/** @param {LabState} lab */
function readCoups({ work, menus: { most } }) {
  const coups = Number(readNumbers(work.coups));
  if (Number.isInteger(coups) && coups >= 1 && coups <= most.coups) return coups;
  throw new UserError(_("Give a number of coups from 1 to {most}.", { most: number(most.coups) }));
}

/** @param {LabState} lab */
function readBankroll({ work }) {
  return work.bankroll.trim() ? toText(readAmount(work.bankroll)) : null;
}

/** @param {LabState} lab */
function entryFaults(lab) {
  return [
    ...lab.work.stakes.flatMap(({ amount }, i) =>
      faultsIn(`stakes.${i}`, () => readAmount(amount)),
    ),
    ...faultsIn("coups", () => readCoups(lab)),
    ...faultsIn("bankroll", () => readBankroll(lab)),
  ];
}

/** @param {LabState} lab */
async function fetchAnswer(lab) {
  const [{ toml, ...work }, coups] = [lab.work, readCoups(lab)];
  if (work.stakes.some(({ bet }) => !bet)) checkMenus(lab);
  const stakes = work.stakes.map(({ bet, amount }) => ({
    bet: bet || null,
    amount: toText(readAmount(amount)),
  }));
  const bankroll = readBankroll(lab);
  return api("POST", "/lab/trip", { stakes, coups, bankroll, toml, ...tableRequest(lab.work) });
}

/** @param {Api.PricedTrip} trip */
function tripFigures(trip) {
  return [
    h("p", { class: "bet-title" }, trip.title),
    ...netChart(trip),
    figureList(trip.figures),
    figures(trip.percentiles.headings, trip.percentiles.rows),
    h("p", { class: "small" }, trip.method),
  ];
}

/** @param {Api.PricedTrip} trip */
function headline({ mean, figures: [, chance] }) {
  return [[_("Average result"), signed(mean)], chance];
}

/**
 * List the bets to choose from: the user's own, then the table's, then the rest of the catalogue.
 * The chosen bet is always listed, so that the menu never shows another than the one that is sent.
 * @param {LabState} lab
 * @param {string} chosen
 */
function betChoices({ table }, chosen) {
  const bets = [{ name: "", title: _("Your bet") }, ...(table?.trip_bets ?? [])];
  if (!bets.some(({ name }) => name === chosen)) bets.push({ name: chosen, title: chosen });
  return bets.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
}

/** @type {Tool["view"]} */
function view(lab) {
  const { work } = lab;
  const [answer, rows] = [results(lab, tripFigures, headline), h("div", { class: "stake-rows" })];
  const setStakes = (/** @type {Work["stakes"]} */ stakes) => {
    work.stakes = stakes;
    drawStakes();
    [...rows.querySelectorAll("select")].at(-1)?.focus();
    return refresh(lab);
  };
  const row = (/** @type {Work["stakes"][0]} */ stake, /** @type {number} */ index) => {
    const onchange = () => {
      stake.bet = menu.value;
      return refresh(lab);
    };
    /** @type {HTMLSelectElement} */
    const menu = select(betChoices(lab, stake.bet), stake.bet, { onchange });
    const amount = numberBoxFor(stake, "amount", {}, () => refresh(lab));
    const name = _("Stake {number}", { number: index + 1 });
    const remove = () => setStakes(work.stakes.filter((other) => other !== stake));
    return h(
      "div",
      { class: "stake-row", role: "group", "aria-label": name },
      field(_("Bet"), menu),
      field(_("Stake"), amount),
      work.stakes.length > 1 && removeButton(name, remove),
    );
  };
  const add = button(_("Add a stake"), () => setStakes([...work.stakes, { bet: "", amount: "5" }]));
  function drawStakes() {
    fill(
      rows,
      work.stakes.flatMap((stake, i) => [row(stake, i), faultLine(`stakes.${i}`)]),
    );
    add.hidden = work.stakes.length >= lab.menus.most.stakes;
  }
  const coups = numberBoxFor(work, "coups", { inputmode: "numeric" }, () => refresh(lab));
  const bankroll = numberBoxFor(work, "bankroll", {}, () => refresh(lab));
  const element = toolLayout(
    "narrow-first",
    answer.strip,
    panel(
      _("Stakes on every coup"),
      "lab-entry",
      rows,
      add,
      field(_("Number of coups"), coups),
      faultLine("coups"),
      field(_("Money in hand (optional)"), bankroll),
      faultLine("bankroll"),
    ),
    panel(_("What they can win or lose"), "", answer.content),
  );
  // Only the menus are refilled when a table's bets arrive, since the user may be typing a stake.
  const drawForTable = whenNew(() =>
    rows.querySelectorAll("select").forEach((menu, i) => {
      const { bet } = work.stakes[i];
      menu.replaceChildren(...select(betChoices(lab, bet), bet).options);
      menu.value = bet;
    }),
  );
  drawStakes();
  const show = () => {
    drawForTable(lab.table);
    showFaults(element, entryFaults(lab));
    answer.show();
  };
  return { element, show };
}

/** @type {Tool} */
export const riskTool = { fetchAnswer, view };
