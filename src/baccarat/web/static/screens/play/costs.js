// Works out what stakes cost with their fees, and the most that they can lose. As on the server,
// each fee and each loss is rounded up to the cent.

import { minus, sum, times } from "../../lib/money.js";

/**
 * Add up a share of each stake.
 * @param {Api.Bet[]} bets
 * @param {Stakes} stakes
 * @param {(bet: Api.Bet) => string} shareOf
 */
function sumOfShares(bets, stakes, shareOf) {
  return bets
    .filter(({ name }) => Object.hasOwn(stakes, name))
    .reduce((total, bet) => total + times(stakes[bet.name], shareOf(bet)), 0n);
}

/** @type {(bets: Api.Bet[], stakes: Stakes) => bigint} */
export function feesOn(bets, stakes) {
  return sumOfShares(bets, stakes, (bet) => bet.fee);
}

/**
 * Return the most that the stakes can lose, with their fees.
 * @type {(bets: Api.Bet[], stakes: Stakes) => bigint}
 */
export function mostLost(bets, stakes) {
  return sumOfShares(bets, stakes, (bet) => minus(bet.worst_loss, bet.fee)) + feesOn(bets, stakes);
}

/** @type {(bets: Api.Bet[], stakes: Stakes, balance: bigint) => boolean} */
export function canAfford(bets, stakes, balance) {
  return sum(stakes) <= balance && mostLost(bets, stakes) <= balance;
}
