// Changing the stakes. The server hears of them only with the deal.

import { _, prose } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { money, sum, times, toCents } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { remember } from "../../lib/storage.js";
import { keep } from "./memory.js";
import { goneWords } from "./outcomes.js";
import { balanceOf, heldBack, phaseOf, stakesOf } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * @param {Sitting} sitting
 * @param {bigint} chip
 */
export function chooseChip(sitting, chip) {
  sitting.chip = chip;
  remember("chip", String(chip));
  changed(sitting);
}

/**
 * @param {Sitting} sitting
 * @param {string} bet
 */
export function stakeOn(sitting, bet) {
  const stakes = stakesOf(sitting);
  return Object.hasOwn(stakes, bet) ? stakes[bet] : 0n;
}

/**
 * @param {Sitting} sitting
 * @param {string} bet
 */
export function addChip(sitting, bet) {
  lay(sitting, { ...stakesOf(sitting), [bet]: stakeOn(sitting, bet) + sitting.chip });
}

/** @param {string} reason */
function tooLittleMoney(reason) {
  return new Mistake(prose([reason, _("The + beside the balance adds play money.")]));
}

/**
 * @param {Sitting} sitting
 * @param {Stakes} stakes
 */
export function lay(sitting, stakes) {
  if (heldBack(sitting)) throw new Mistake(_("No more bets: the cards are out."));
  if (sitting.gone) throw new Mistake(goneWords());
  if (phaseOf(sitting) === "waiting")
    throw new Mistake(_("No more bets until the server answers."));
  if (sitting.replay) throw new Mistake(_("This is a replay. Go back to the table to bet."));
  if (sum(stakes) > balanceOf(sitting)) {
    const amounts = { staked: money(sum(stakes)), balance: money(balanceOf(sitting)) };
    throw tooLittleMoney(
      _("The stakes come to {staked}, and the balance is only {balance}.", amounts),
    );
  }
  const staked = sitting.table.rules.bets.filter(({ name }) => Object.hasOwn(stakes, name));
  for (const { name, minimum, maximum } of staked) {
    if (stakes[name] <= toCents(maximum)) continue;
    throw new Mistake(
      _("Stakes run from {low} to {high}.", { low: money(minimum), high: money(maximum) }),
    );
  }
  const risked = staked.reduce((total, bet) => total + times(stakes[bet.name], bet.worst_loss), 0n);
  if (risked > balanceOf(sitting)) {
    const amounts = { risked: money(risked), balance: money(balanceOf(sitting)) };
    throw tooLittleMoney(
      _("These stakes can lose {risked}, and the balance is only {balance}.", amounts),
    );
  }
  sitting.stakeSteps.push(stakes);
  keep(sitting);
}

/** @param {Sitting} sitting */
export function undo(sitting) {
  if (sitting.stakeSteps.length === 1 || phaseOf(sitting) !== "betting") return;
  sitting.stakeSteps.pop();
  keep(sitting);
}
