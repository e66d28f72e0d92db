// The pace of dealing: the menu that chooses it, and the timer for whatever happens without a
// press.

import { field, select } from "../../components/fields.js";
import { _ } from "../../lib/i18n.js";
import { changed } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { reportingErrors } from "../../lib/user-errors.js";
import { reveal } from "./dealing.js";
import { runAndSync } from "./sync.js";
import { displayedCoup, initialCardsShown, isRevealing } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/**
 * Pauses in milliseconds: after the multipliers are drawn, before each of the first four cards,
 * before a third card (long enough to read the rule that calls for it), after a coup, and before
 * asking an unreachable server again.
 */
const PAUSE = { multipliers: 1500, opening: 450, third: 1300, rest: 900, retry: 1500 };

/** @param {TableState} state */
export function paceMenu(state) {
  /** @type {[string, string][]} */
  const paces = [
    ["steady", _("Dealer's pace")],
    ["manual", _("Card by card")],
    ["squeeze", _("Squeeze")],
    ["instant", _("At once")],
  ];
  const onchange = () => {
    state.pace = menu.value;
    remember("pace", menu.value);
    changed(state);
  };
  const menu = select(paces, state.pace, { onchange });
  return field(_("Pace of dealing"), menu);
}

/**
 * Return the next automatic action and the pause before it, or null if there is none.
 * @param {TableState} state
 * @returns {[pause: number, action: () => unknown] | null}
 */
function nextMove(state) {
  const shown = displayedCoup(state)?.shown ?? 0;
  if (isRevealing(state) && state.pace === "steady") {
    const justDrawn = state.table.rules.has_multipliers && shown === initialCardsShown(state);
    const beforeCard = shown < 4 ? PAUSE.opening : PAUSE.third;
    return [justDrawn ? PAUSE.multipliers : beforeCard, () => reveal(state, 1)];
  }
  if (state.justEnded)
    return [PAUSE.rest, () => changed(Object.assign(state, { justEnded: false }))];
  return state.outOfSync && !state.requests ? [PAUSE.retry, () => runAndSync(state)] : null;
}

/**
 * Return a function that schedules the next automatic action, in place of any that is scheduled.
 * Call it after every change to the state.
 * @param {TableState} state
 * @param {AbortSignal} signal
 */
export function dealerTimer(state, signal) {
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    const move = !signal.aborted && nextMove(state);
    if (move) timer = setTimeout(reportingErrors(move[1]), move[0]);
  };
}
