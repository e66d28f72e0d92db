// Animates chips across the table, and plays the sounds of cards and chips. Both are decoration:
// they only repeat what the table already shows.

import { h } from "../../lib/dom.js";
import { toCents } from "../../lib/money.js";
import { sound } from "../../lib/sound.js";
import { chipColour } from "./chips.js";
import { displayedCoup, isRevealing, phaseOf, stakesOf } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/**
 * An amount that moves, and the elements that it visits in order.
 * @typedef {{ cents: bigint, stops: (Element | null)[] }} Flight
 */

/** How long a chip takes from one stop to the next. */
const FLIGHT_MS = 380;

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { left: `${x + width / 2}px`, top: `${y + height / 2}px` };
}

/**
 * @param {string} colour
 * @param {(Element | null)[]} stops
 */
function fly(colour, stops) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const chip = h("span", { class: `chip ${colour} flying` }, h("span", { class: "face" }));
  const way = stops.flatMap((stop) => (stop ? [centre(stop)] : []));
  document.body.append(chip);
  chip.animate(way, { duration: FLIGHT_MS * (way.length - 1), easing: "ease-out" }).onfinish = () =>
    chip.remove();
}

/**
 * Find the elements that a chip on `bet` can fly between.
 * @param {HTMLElement} table
 * @param {string} bet
 */
function stopsFor(table, bet) {
  return {
    rack: table.querySelector(".chip[aria-pressed=true]"),
    spot: table.querySelector(`[data-bet="${CSS.escape(bet)}"]`),
    dealer: table.querySelector(".hands"),
  };
}

/**
 * Return a flight for each bet of a coup that has just been settled.
 * @param {HTMLElement} table
 * @param {Api.DealtCoup} coup
 * @returns {Flight[]}
 */
function payoutFlights(table, coup) {
  return coup.bets.map(({ bet, stake, status }) => {
    const { rack, spot, dealer } = stopsFor(table, bet);
    const stops = { win: [dealer, spot, rack], push: [spot, rack], lose: [spot, dealer] }[status];
    return { cents: toCents(stake), stops };
  });
}

/**
 * Return a flight for each stake that the user has raised or lowered.
 * @param {HTMLElement} table
 * @param {Stakes} before
 * @param {Stakes} after
 * @returns {Flight[]}
 */
function stakeFlights(table, before, after) {
  const [had, has] = [before, after].map((stakes) => new Map(Object.entries(stakes)));
  return [...new Set([...had.keys(), ...has.keys()])]
    .filter((bet) => had.get(bet) !== has.get(bet))
    .map((bet) => {
      const { rack, spot } = stopsFor(table, bet);
      const added = (has.get(bet) ?? 0n) - (had.get(bet) ?? 0n);
      return added > 0n
        ? { cents: added, stops: [rack, spot] }
        : { cents: -added, stops: [spot, rack] };
    });
}

/**
 * Return a function that animates whatever has changed in the state since it was last called.
 * @param {TableState} state
 * @param {HTMLElement} table
 */
export function chipAnimator(state, table) {
  const observe = () => ({
    stakes: stakesOf(state),
    ...displayedCoup(state),
    over: !isRevealing(state),
    betting: phaseOf(state) === "betting",
  });
  let latest = observe();
  return () => {
    const [before, now] = [latest, observe()];
    latest = now;
    const isNewCoup = now.coup?.serial !== before.coup?.serial;
    if (isNewCoup || now.shown !== before.shown) sound("card");
    const justSettled = now.over && (isNewCoup || !before.over);
    // Payouts are not animated for a replay, or for a coup that another tab dealt.
    const dealtHere = now.coup?.serial === state.turned.serial && !state.replay;
    /** @type {Flight[]} */
    let flights = [];
    if (now.coup && justSettled && dealtHere) flights = payoutFlights(table, now.coup);
    else if (before.betting && now.betting)
      flights = stakeFlights(table, before.stakes, now.stakes);
    if (flights.length) sound("chip");
    for (const { cents, stops } of flights)
      fly(chipColour(state.table.rules, cents, state.chip), stops);
  };
}
