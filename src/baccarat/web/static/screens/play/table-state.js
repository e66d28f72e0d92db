// The state of the Play screen, and the functions that derive from it what to show.
//
// The server deals and settles a whole coup in one request. The page then turns the cards one at a
// time, and until the last one is face up it shows the balance, roads and odds from before the
// coup.
//
// A coup's `serial` is its number among all of the table's coups, while its `number` counts within
// its shoe. A coup has one frame for each card, with the hands and the explanation after that card.

import { api, hasCode } from "../../lib/api.js";
import { sum, toCents } from "../../lib/money.js";
import { countWithPrinted } from "../../lib/printed.js";
import { changed } from "../../lib/state.js";
import { recall } from "../../lib/storage.js";
import { UserError } from "../../lib/user-errors.js";
import { tableGoneMessage } from "./change-messages.js";
import { chipsFor, firstChip } from "./chips.js";
import { canAfford } from "./costs.js";
import { loadSavedState } from "./saved-state.js";

/** The most cards that a coup can have. */
export const ALL_CARDS = 6;

/**
 * A coup, and how many of its cards are face up.
 * @typedef {{ coup: Api.DealtCoup, shown: number }} DisplayedCoup
 */

/**
 * The table as it stood after one coup.
 * @typedef {object} Snapshot
 * @property {number} serial That coup's serial.
 * @property {Api.ShoeWithRoads} shoe The shoe that the coup came from.
 * @property {Api.Shoe} next The shoe that the next coup comes from.
 * @property {Api.Shoe | null} ended The shoe before `next`, if there is one.
 * @property {Api.PastCoup[]} coups The latest coups, newest first.
 * @property {Api.Odds | null} odds The odds of the next coup, or null until they have arrived.
 */

/**
 * A change to the table that this tab has asked for.
 * @typedef {object} Change
 * @property {string} id A random id, which the server records with the change.
 * @property {"deal" | "top-up" | "seed" | "end"} kind
 * @property {number} serial The serial of the coup that was next when the change was asked for.
 * @property {boolean | null} made Whether the server made the change, or null if that is not known
 *   yet.
 */

/**
 * The part of the state that survives a reload.
 * @typedef {object} SavedState
 * @property {Stakes[]} stakeSteps The stakes after each change, for Undo. The last are the current
 *   stakes.
 * @property {Stakes} lastStakes The stakes of the last coup that had any, for Rebet.
 * @property {Change | null} pending A change whose outcome the page has not shown yet.
 * @property {{ serial: number, shown: number }} turned The last coup that this tab dealt, and how
 *   many of its cards are face up.
 */

/**
 * The part of the state that is built anew after a reload.
 * @typedef {object} LiveState
 * @property {string} token
 * @property {Api.Table} table
 * @property {Api.DealtCoup | null} last The table's last coup.
 * @property {DisplayedCoup | null} replay A past coup that is being replayed.
 * @property {{ before: Snapshot, after: Snapshot } | null} snapshots The table before and after the
 *   last coup. They differ only if that coup had cards left to turn when they were fetched.
 * @property {number} requests How many actions are queued or waiting for the server.
 * @property {boolean} dealing Whether one of those actions is a deal.
 * @property {boolean} outOfSync Whether the server failed to answer, so that the page keeps asking
 *   again.
 * @property {boolean} gone Whether the server no longer has the table.
 * @property {number | null} coupsAtFailedDeal If this tab's last deal was not made, the number of
 *   coups that the table had then.
 * @property {boolean} justEnded Whether a coup ended a moment ago, so that a press may still be
 *   meant for it.
 * @property {string} pace "steady", "manual", "squeeze" or "instant".
 * @property {number} bend How far the squeezed card is bent, from 0 to 100.
 * @property {bigint} chip The cents that a press on a spot adds.
 * @property {string} seed The user's own seed, as typed.
 * @property {string} recordNumber The number of the ended shoe to download, as typed.
 * @property {{ newest: number, coups: Api.PastCoup[] } | null} pastCoupsPage The page of past coups
 *   that the user turned to, and the serial of the newest coup at that time.
 * @property {Api.ShoeWithRoads | null} browsedShoe An earlier shoe whose roads the user is looking
 *   at.
 */

/** @typedef {SavedState & LiveState} TableState */

/**
 * @param {string} token
 * @param {Api.Table} table
 * @returns {TableState}
 */
export function newTableState(token, table) {
  return {
    ...loadSavedState(token),
    token,
    table,
    last: null,
    replay: null,
    snapshots: null,
    requests: 0,
    dealing: false,
    outOfSync: false,
    gone: false,
    coupsAtFailedDeal: null,
    justEnded: false,
    pace: recall("pace", "steady"),
    bend: 0,
    chip: firstChip(table.rules),
    seed: "",
    recordNumber: "",
    pastCoupsPage: null,
    browsedShoe: null,
  };
}

/**
 * Send a request about this table. If the table has been deleted, mark the state as `gone`.
 * @param {TableState} state
 * @param {string} method
 * @param {string} path The part after `/table`.
 * @param {object} [body]
 */
export function tableApi(state, method, path, body) {
  return api(method, `/table${path}`, body, state.token).catch((error) => {
    if (!hasCode(error, "unknown_token")) throw error;
    changed(Object.assign(state, { gone: true }));
    throw new UserError(tableGoneMessage());
  });
}

/** @param {TableState} state */
export function stakesOf({ stakeSteps }) {
  return stakeSteps[stakeSteps.length - 1];
}

/**
 * Return the last coup if some of its cards are still to be turned, and otherwise null. The rest of
 * the page must not give away that coup's result.
 * @param {TableState} state
 */
export function unrevealedCoup({ last, turned }) {
  return last?.serial === turned.serial && turned.shown < last.frames.length ? last : null;
}

/**
 * Return the coup whose cards are on the felt: a replay, or else the table's last coup.
 * @param {TableState} state
 * @returns {DisplayedCoup | null}
 */
export function displayedCoup(state) {
  const { last, replay, turned } = state;
  return (
    replay ??
    (last && { coup: last, shown: unrevealedCoup(state) ? turned.shown : last.frames.length })
  );
}

/** @param {TableState} state */
export function currentFrame(state) {
  const displayed = displayedCoup(state);
  return displayed?.coup.frames[displayed.shown - 1] ?? null;
}

/** @param {TableState} state */
export function isRevealing(state) {
  return displayedCoup(state) !== null && !currentFrame(state)?.winner;
}

/**
 * Return the hand whose card is being squeezed, or null if there is no squeeze.
 * @param {TableState} state
 */
export function handToSqueeze(state) {
  return state.pace === "squeeze" && isRevealing(state)
    ? (currentFrame(state)?.next ?? "player")
    : null;
}

/**
 * Return how many cards are face up when a coup first appears, at the chosen pace. Multipliers
 * get a moment of their own before the first card.
 * @param {TableState} state
 */
export function initialCardsShown({ pace, table: { rules } }) {
  const fromShoe = { instant: ALL_CARDS, squeeze: 0 }[pace] ?? (rules.has_multipliers ? 0 : 1);
  return countWithPrinted(rules.printed, fromShoe);
}

/**
 * Return the snapshot that the user may see, which is the earlier one until the last card is
 * turned.
 * @param {TableState} state
 */
export function visibleSnapshot(state) {
  const snapshots = /** @type {NonNullable<TableState["snapshots"]>} */ (state.snapshots);
  return unrevealedCoup(state) ? snapshots.before : snapshots.after;
}

/** @param {TableState} state */
export function phaseOf(state) {
  if (isRevealing(state)) return "revealing";
  if (state.gone) return "gone";
  if (state.dealing || (state.outOfSync && state.pending)) return "waiting";
  return state.replay ? "replayed" : "betting";
}

/**
 * Return whether the user could mistake the last coup's result for that of a deal that is still
 * unconfirmed or has failed.
 * @param {TableState} state
 */
export function resultMisleads({ pending, coupsAtFailedDeal, table }) {
  return pending?.kind === "deal" || coupsAtFailedDeal === table.coups;
}

/**
 * Return whether the table shows the displayed coup's bets and multipliers. After a coup they stay
 * until the user changes the stakes.
 * @param {TableState} state
 */
export function showsCoupBets(state) {
  const isClosed = isRevealing(state) || state.replay !== null;
  return isClosed || (state.stakeSteps.length === 1 && !resultMisleads(state));
}

/**
 * Return the balance to show, in cents. It leaves out the net of a coup that is not fully revealed.
 * @param {TableState} state
 */
export function balanceOf(state) {
  return toCents(state.table.balance) - toCents(unrevealedCoup(state)?.net ?? "0");
}

/**
 * Return whether the main button repeats the last stakes. It does so until the user changes the
 * stakes, if the balance covers them.
 * @param {TableState} state
 */
export function offersSameBet(state) {
  const { lastStakes, stakeSteps, table } = state;
  const isRepeatable = stakeSteps.length === 1 && sum(lastStakes) > 0n;
  return isRepeatable && canAfford(table.rules.bets, lastStakes, balanceOf(state));
}

/**
 * Return whether nothing is staked and the balance does not cover the smallest chip on any bet.
 * @param {TableState} state
 */
export function isOutOfMoney(state) {
  const staked = offersSameBet(state) || sum(stakesOf(state)) > 0n;
  const [{ bets }, [smallest]] = [state.table.rules, chipsFor(state.table.rules)];
  const canBet = bets.some(({ name }) => canAfford(bets, { [name]: smallest }, balanceOf(state)));
  return phaseOf(state) === "betting" && !staked && !canBet;
}
