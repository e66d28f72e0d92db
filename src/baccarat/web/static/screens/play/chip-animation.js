// Chips that travel, and what is heard. All of it only repeats what the table already shows.

import { h } from "../../lib/dom.js";
import { toCents } from "../../lib/money.js";
import { sound } from "../../lib/sound.js";
import { chipColour } from "./chips.js";
import { displayedCoup, isRevealing, phaseOf, stakesOf } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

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
 * Gives a function that plays whatever has happened since it was last called.
 * @param {TableState} state
 * @param {HTMLElement} table
 */
export function chipAnimator(state, table) {
  const look = () => ({
    stakes: stakesOf(state),
    ...displayedCoup(state),
    over: !isRevealing(state),
    betting: phaseOf(state) === "betting",
  });
  const spot = (/** @type {string} */ bet) =>
    table.querySelector(`[data-bet="${CSS.escape(bet)}"]`);
  let before = look();
  return () => {
    const [then, now] = [before, (before = look())];
    const [rack, dealer] = [".chip[aria-pressed=true]", ".hands"].map((part) =>
      table.querySelector(part),
    );
    const another = now.coup?.serial !== then.coup?.serial;
    if (another || now.shown !== then.shown) sound("card");
    /** @type {{ cents: bigint, stops: (Element | null)[] }[]} */
    let ways = [];
    // A coup that another tab dealt is not paid out again here.
    const own = now.coup?.serial === state.turned.serial;
    if (now.coup && own && now.over && (another || !then.over) && !state.replay) {
      ways = now.coup.bets.map(({ bet, stake, status }) => ({
        cents: toCents(stake),
        stops: {
          win: [dealer, spot(bet), rack],
          push: [spot(bet), rack],
          lose: [spot(bet), dealer],
        }[status],
      }));
    } else if (then.betting && now.betting) {
      const [had, has] = [then, now].map(({ stakes }) => new Map(Object.entries(stakes)));
      ways = [...new Set([...had.keys(), ...has.keys()])]
        .filter((bet) => had.get(bet) !== has.get(bet))
        .map((bet) => {
          const added = (has.get(bet) ?? 0n) - (had.get(bet) ?? 0n);
          return added > 0n
            ? { cents: added, stops: [rack, spot(bet)] }
            : { cents: -added, stops: [spot(bet), rack] };
        });
    }
    if (ways.length) sound("chip");
    for (const { cents, stops } of ways)
      fly(chipColour(state.table.rules, cents, state.chip), stops);
  };
}
