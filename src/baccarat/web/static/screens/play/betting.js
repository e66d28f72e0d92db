// Changes the stakes on the layout. They stay in the page until the user deals, and only then go to
// the server.

import { _, prose } from "../../lib/i18n.js";
import { money, sum, toCents } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { UserError } from "../../lib/user-errors.js";
import { tableGoneMessage } from "./change-messages.js";
import { feesOn, mostLost } from "./costs.js";
import { saveState } from "./saved-state.js";
import { balanceOf, phaseOf, stakesOf, unrevealedCoup } from "./table-state.js";

/** @import { TableState } from "./table-state.js" */

/**
 * @param {TableState} state
 * @param {bigint} chip
 */
export function chooseChip(state, chip) {
  state.chip = chip;
  remember("chip", String(chip));
  changed(state);
}

/**
 * @param {TableState} state
 * @param {string} bet
 */
export function stakeOn(state, bet) {
  const stakes = stakesOf(state);
  return Object.hasOwn(stakes, bet) ? stakes[bet] : 0n;
}

/**
 * @param {TableState} state
 * @param {string} bet
 */
export function addChip(state, bet) {
  setStakes(state, { ...stakesOf(state), [bet]: stakeOn(state, bet) + state.chip });
}

/**
 * Return what a screen reader says of the fees on the current stakes, or "" if there are none.
 * @param {TableState} state
 */
export function feeAnnouncement(state) {
  const fees = feesOn(state.table.rules.bets, stakesOf(state));
  return fees ? _("The fees come to {fees}.", { fees: money(fees) }) : "";
}

/** @param {string} reason */
function tooLittleMoney(reason) {
  return new UserError(prose([reason, _("The + beside the balance adds play money.")]));
}

/**
 * Throw if the limits or the balance do not allow these stakes. This repeats `accept_stakes` in
 * game/play.py, so that a chip is refused as it is placed and not only at the deal. A stake under
 * the minimum is allowed here, because more chips may follow.
 * @param {Api.Bet[]} bets
 * @param {Stakes} stakes
 * @param {bigint} balance
 */
export function checkStakes(bets, stakes, balance) {
  if (sum(stakes) > balance) {
    const amounts = { staked: money(sum(stakes)), balance: money(balance) };
    throw tooLittleMoney(
      _("The stakes come to {staked}, and the balance is only {balance}.", amounts),
    );
  }
  const staked = bets.filter(({ name }) => Object.hasOwn(stakes, name));
  for (const { name, minimum, maximum } of staked) {
    if (stakes[name] <= toCents(maximum)) continue;
    throw new UserError(
      _("Stakes run from {low} to {high}.", { low: money(minimum), high: money(maximum) }),
    );
  }
  const risked = mostLost(bets, stakes);
  if (risked > balance) {
    const amounts = { risked: money(risked), balance: money(balance) };
    throw tooLittleMoney(
      feesOn(bets, stakes)
        ? _(
            "With the fee, these stakes can lose {risked}, and the balance is only {balance}.",
            amounts,
          )
        : _("These stakes can lose {risked}, and the balance is only {balance}.", amounts),
    );
  }
}

/**
 * Replace the stakes as one step that can be undone, or throw if they are not allowed.
 * @param {TableState} state
 * @param {Stakes} stakes
 */
export function setStakes(state, stakes) {
  if (unrevealedCoup(state)) throw new UserError(_("No more bets: the cards are out."));
  if (state.gone) throw new UserError(tableGoneMessage());
  if (phaseOf(state) === "waiting")
    throw new UserError(_("No more bets until the server answers."));
  if (state.replay) throw new UserError(_("This is a replay. Go back to the table to bet."));
  checkStakes(state.table.rules.bets, stakes, balanceOf(state));
  state.stakeSteps.push(stakes);
  saveState(state);
}

/** @param {TableState} state */
export function undo(state) {
  if (state.stakeSteps.length === 1 || phaseOf(state) !== "betting") return;
  state.stakeSteps.pop();
  saveState(state);
}
