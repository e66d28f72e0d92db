// The controls under the layout. The main button does whatever comes next: it deals, turns the next
// card, leaves a replay or adds play money.

import { button } from "../../components/button.js";
import { announce } from "../../lib/announcer.js";
import { fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { brief, sum } from "../../lib/money.js";
import { UserError } from "../../lib/user-errors.js";
import { askTopUp } from "./bar.js";
import { feesOn } from "./costs.js";
import { dealerLine } from "./dealer-line.js";
import { deal, leaveReplay, reveal } from "./dealing.js";
import { rackView } from "./rack.js";
import { stakeButtonsView } from "./stake-buttons.js";
import {
  ALL_CARDS,
  isOutOfMoney,
  isRevealing,
  offersSameBet,
  phaseOf,
  stakesOf,
} from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/** @param {TableState} state */
function stakesToDeal(state) {
  return offersSameBet(state) ? state.lastStakes : stakesOf(state);
}

/** @param {TableState} state */
function mainLabel(state) {
  if (isOutOfMoney(state)) return _("Add play money");
  const cents = sum(stakesToDeal(state));
  const fees = feesOn(state.table.rules.bets, stakesToDeal(state));
  const staked = fees ? `${brief(cents)} + ${brief(fees)}` : brief(cents);
  const dealing = cents ? _("Deal · {staked}", { staked }) : _("Deal");
  return {
    betting: offersSameBet(state) ? _("Same bet · {staked}", { staked }) : dealing,
    waiting: _("Waiting…"),
    gone: _("Choose a table"),
    revealing: _("Next card"),
    replayed: _("Back to the table"),
  }[phaseOf(state)];
}

/**
 * Return whether this press may start a coup. The second click of a double click may not, and
 * neither may a press just after a coup has ended, which was probably meant to turn a card.
 * @param {TableState} state
 * @param {MouseEvent} event
 */
function mayStart(state, event) {
  return phaseOf(state) === "betting" && !state.justEnded && event.detail < 2;
}

/**
 * Do what the main button offers in the current phase.
 * @param {TableState} state
 * @param {MouseEvent} event
 */
async function advance(state, event) {
  if (isRevealing(state)) return reveal(state, 1);
  if (state.gone) return location.assign("#/tables");
  if (state.replay && !state.justEnded && event.detail < 2) {
    leaveReplay(state);
    return announce(dealerLine(state));
  }
  if (!mayStart(state, event)) return;
  if (isOutOfMoney(state)) return askTopUp(state);
  if (!sum(stakesToDeal(state)))
    throw new UserError(_("Press Player, Banker or Tie to bet, or just watch a coup."));
  await deal(state, stakesToDeal(state));
}

/** @param {TableState} state */
export function controlsView(state) {
  let pressedIn = phaseOf(state);
  const press = (/** @type {MouseEvent} */ event) => {
    // Ignore the second click of a double click if the first changed the button, as from "Deal" to
    // "Next card".
    const isStaleClick = event.detail === 2 && pressedIn !== phaseOf(state);
    pressedIn = phaseOf(state);
    return isStaleClick || advance(state, event);
  };
  const main = button("", press, { class: "button primary deal", "aria-keyshortcuts": "D" });
  const showAll = button(_("Show all cards"), () => reveal(state, ALL_CARDS), {
    class: "button show-all",
    "aria-keyshortcuts": "A",
  });
  const mayWatch = () => phaseOf(state) === "betting" && !sum(stakesOf(state));
  const watch = button(
    _("Watch"),
    (event) => mayWatch() && mayStart(state, event) && deal(state, {}),
    {
      class: "button watch",
      title: _("Watch a coup"),
      "aria-keyshortcuts": "W",
    },
  );
  const [rack, stakeButtons] = [rackView(state), stakeButtonsView(state)];
  const element = h(
    "div",
    { class: "controls" },
    rack.element,
    stakeButtons.element,
    showAll,
    watch,
    main,
  );
  function show() {
    const revealing = isRevealing(state);
    const aboutToHide = revealing ? stakeButtons.element : showAll;
    if (aboutToHide.contains(document.activeElement)) main.focus({ preventScroll: true });
    rack.show();
    stakeButtons.show();
    [stakeButtons.element.hidden, showAll.hidden] = [revealing, !revealing];
    watch.ariaDisabled = String(!mayWatch());
    main.ariaDisabled = String(phaseOf(state) === "waiting" || (state.justEnded && !revealing));
    fill(main, mainLabel(state));
  }
  return { element, main, show };
}
