// The state of one table in this tab. The server settles a coup at once; the page only paces
// the cards, and holds back the balance, the roads and the odds until the last one is out.

import { api, hasCode } from "../../lib/api.js";
import { Mistake } from "../../lib/mistakes.js";
import { sum, toCents } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { recall } from "../../lib/storage.js";
import { tableGoneMessage } from "./change-messages.js";
import { chipsFor, firstChip } from "./chips.js";
import { loadSavedState } from "./saved-state.js";

export const ALL_CARDS = 6;

/** A coup, and how many of its cards are out. @typedef {{ coup: Api.DealtCoup, shown: number }} DisplayedCoup */

/**
 * The table as it stood once a coup was over.
 * @typedef {object} Snapshot
 * @property {number} serial
 * @property {Api.ShoeWithRoads} shoe The one that the coup came from.
 * @property {Api.Shoe} next The one that the next coup comes from.
 * @property {Api.Shoe | null} ended The one before that.
 * @property {Api.PastCoup[]} coups
 * @property {Api.Odds | null} odds
 */

/**
 * A change to the table that this tab has asked for.
 * @typedef {object} Change
 * @property {string} id Random. The server records it with the change.
 * @property {"deal" | "top-up" | "seed" | "end"} kind
 * @property {number} serial Of the coup that was next at the time.
 * @property {boolean | null} made Null until the server has said.
 */

/**
 * What outlives a reload.
 * @typedef {object} SavedState
 * @property {Stakes[]} stakeSteps The stakes after each change, so that any can be undone.
 * @property {Stakes} lastStakes For Rebet.
 * @property {Change | null} pending A change whose outcome is not on show yet.
 * @property {{ serial: number, shown: number }} turned How far this tab has shown its last coup.
 */

/**
 * @typedef {object} LiveState
 * @property {string} token
 * @property {Api.Table} table
 * @property {Api.DealtCoup | null} last The table's last coup.
 * @property {DisplayedCoup | null} replay
 * @property {{ before: Snapshot, after: Snapshot } | null} snapshots On either side of the last coup.
 * @property {number} requests Changes that are on their way to the server.
 * @property {boolean} dealing One of them is a deal.
 * @property {boolean} outOfSync The server did not answer, and is being asked again.
 * @property {boolean} gone The server no longer has the table.
 * @property {number | null} coupsAtFailedDeal The number of coups when this tab's last deal came to nothing.
 * @property {boolean} justEnded A coup has just ended, and a press may still be meant for it.
 * @property {string} pace
 * @property {number} bend How far the next card is squeezed, of 100.
 * @property {bigint} chip The value that a press on a spot adds.
 * @property {string} seed As typed.
 * @property {string} recordNumber The ended shoe to download, as typed.
 * @property {{ newest: number, coups: Api.PastCoup[] } | null} pastCoupsPage A page of past coups, and
 *   the newest coup on show when it was turned to.
 * @property {Api.ShoeWithRoads | null} browsedShoe Another shoe whose roads are on show.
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
 * @param {TableState} state
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function tableApi(state, method, path, body) {
  return api(method, `/table${path}`, body, state.token).catch((error) => {
    if (!hasCode(error, "unknown_token")) throw error;
    changed(Object.assign(state, { gone: true }));
    throw new Mistake(tableGoneMessage());
  });
}

/** @param {TableState} state */
export function stakesOf({ stakeSteps }) {
  return stakeSteps[stakeSteps.length - 1];
}

/** The coup whose result the rest of the page must not give away yet. @param {TableState} state */
export function unrevealedCoup({ last, turned }) {
  return last?.serial === turned.serial && turned.shown < last.frames.length ? last : null;
}

/**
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

/** The hand whose card is to be squeezed, if one is. @param {TableState} state */
export function handToSqueeze(state) {
  return state.pace === "squeeze" && isRevealing(state)
    ? (currentFrame(state)?.next ?? "player")
    : null;
}

/** How many cards a coup starts with, face up. @param {TableState} state */
export function initialCardsShown({ pace }) {
  return { instant: ALL_CARDS, squeeze: 0 }[pace] ?? 1;
}

/** @param {TableState} state */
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

/** Whether the last coup's result could be taken for that of a deal that has none. @param {TableState} state */
export function resultMisleads({ pending, coupsAtFailedDeal, table }) {
  return pending?.kind === "deal" || coupsAtFailedDeal === table.coups;
}

/** @param {TableState} state */
export function balanceOf(state) {
  return toCents(state.table.balance) - toCents(unrevealedCoup(state)?.net ?? "0");
}

/** Until the chips are touched, the last stakes are on offer again. @param {TableState} state */
export function offersSameBet(state) {
  const staked = sum(state.lastStakes);
  return state.stakeSteps.length === 1 && staked > 0n && staked <= balanceOf(state);
}

/** Whether nothing is staked, and the balance is less than any chip in the rack. @param {TableState} state */
export function isOutOfMoney(state) {
  const staked = offersSameBet(state) || sum(stakesOf(state)) > 0n;
  const [smallest] = chipsFor(state.table.rules);
  return phaseOf(state) === "betting" && !staked && balanceOf(state) < smallest;
}
