// The state of one table in this tab. The server settles a coup at once; the page only paces
// the cards, and holds back the balance, the roads and the odds until the last one is out.

import { api, hasCode } from "../../lib/api.js";
import { Mistake } from "../../lib/mistakes.js";
import { sum, toCents } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { recall } from "../../lib/storage.js";
import { chipsFor, firstChip } from "./chips.js";
import { keptPlace } from "./memory.js";
import { goneWords } from "./outcomes.js";

export const ALL_CARDS = 6;

/** A coup, and how many of its cards are out. @typedef {{ coup: Api.DealtCoup, shown: number }} Showing */

/**
 * The table as it stood once a coup was over.
 * @typedef {object} Seen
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
 * @typedef {object} Place
 * @property {Stakes[]} stakeSteps The stakes after each change, so that any can be undone.
 * @property {Stakes} lastStakes For Rebet.
 * @property {Change | null} pending A change whose outcome is not on show yet.
 * @property {{ serial: number, shown: number }} turned How far this tab has shown its last coup.
 */

/**
 * @typedef {object} Present
 * @property {string} token
 * @property {Api.Table} table
 * @property {Api.DealtCoup | null} last The table's last coup.
 * @property {Showing | null} replay
 * @property {{ before: Seen, after: Seen } | null} views On either side of the last coup.
 * @property {number} requests Changes that are on their way to the server.
 * @property {boolean} dealing One of them is a deal.
 * @property {boolean} behind The server did not answer, and is being asked again.
 * @property {boolean} gone The server no longer has the table.
 * @property {number | null} undealt The number of coups when this tab's last deal came to nothing.
 * @property {boolean} resting A coup has just ended, and a press may still be meant for it.
 * @property {string} pace
 * @property {number} bend How far the next card is squeezed, of 100.
 * @property {bigint} chip The value that a press on a spot adds.
 * @property {string} seed As typed.
 * @property {string} recordNumber The ended shoe to download, as typed.
 * @property {{ newest: number, coups: Api.PastCoup[] } | null} listed A page of past coups, and
 *   the newest coup on show when it was turned to.
 * @property {Api.ShoeWithRoads | null} browsed Another shoe whose roads are on show.
 */

/** @typedef {Place & Present} Sitting */

/**
 * @param {string} token
 * @param {Api.Table} table
 * @returns {Sitting}
 */
export function newSitting(token, table) {
  return {
    ...keptPlace(token),
    token,
    table,
    last: null,
    replay: null,
    views: null,
    requests: 0,
    dealing: false,
    behind: false,
    gone: false,
    undealt: null,
    resting: false,
    pace: recall("pace", "steady"),
    bend: 0,
    chip: firstChip(table.rules),
    seed: "",
    recordNumber: "",
    listed: null,
    browsed: null,
  };
}

/**
 * @param {Sitting} sitting
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function tableApi(sitting, method, path, body) {
  return api(method, `/table${path}`, body, sitting.token).catch((error) => {
    if (!hasCode(error, "unknown_token")) throw error;
    changed(Object.assign(sitting, { gone: true }));
    throw new Mistake(goneWords());
  });
}

/** @param {Sitting} sitting */
export function stakesOf({ stakeSteps }) {
  return stakeSteps[stakeSteps.length - 1];
}

/** The coup whose result the rest of the page must not give away yet. @param {Sitting} sitting */
export function heldBack({ last, turned }) {
  return last?.serial === turned.serial && turned.shown < last.frames.length ? last : null;
}

/**
 * @param {Sitting} sitting
 * @returns {Showing | null}
 */
export function onFelt(sitting) {
  const { last, replay, turned } = sitting;
  return (
    replay ?? (last && { coup: last, shown: heldBack(sitting) ? turned.shown : last.frames.length })
  );
}

/** @param {Sitting} sitting */
export function frameOf(sitting) {
  const showing = onFelt(sitting);
  return showing?.coup.frames[showing.shown - 1] ?? null;
}

/** @param {Sitting} sitting */
export function isRevealing(sitting) {
  return onFelt(sitting) !== null && !frameOf(sitting)?.winner;
}

/** The hand whose card is to be squeezed, if one is. @param {Sitting} sitting */
export function faceDown(sitting) {
  return sitting.pace === "squeeze" && isRevealing(sitting)
    ? (frameOf(sitting)?.next ?? "player")
    : null;
}

/** How many cards a coup starts with, face up. @param {Sitting} sitting */
export function firstShown({ pace }) {
  return { instant: ALL_CARDS, squeeze: 0 }[pace] ?? 1;
}

/** @param {Sitting} sitting */
export function seenBy(sitting) {
  const views = /** @type {NonNullable<Sitting["views"]>} */ (sitting.views);
  return heldBack(sitting) ? views.before : views.after;
}

/** @param {Sitting} sitting */
export function phaseOf(sitting) {
  if (isRevealing(sitting)) return "revealing";
  if (sitting.gone) return "gone";
  if (sitting.dealing || (sitting.behind && sitting.pending)) return "waiting";
  return sitting.replay ? "replayed" : "betting";
}

/** Whether the last coup's result could be taken for that of a deal that has none. @param {Sitting} sitting */
export function resultMisleads({ pending, undealt, table }) {
  return pending?.kind === "deal" || undealt === table.coups;
}

/** @param {Sitting} sitting */
export function balanceOf(sitting) {
  return toCents(sitting.table.balance) - toCents(heldBack(sitting)?.net ?? "0");
}

/** Until the chips are touched, the last stakes are on offer again. @param {Sitting} sitting */
export function offersSameBet(sitting) {
  const staked = sum(sitting.lastStakes);
  return sitting.stakeSteps.length === 1 && staked > 0n && staked <= balanceOf(sitting);
}

/** Whether nothing is staked, and the balance is less than any chip in the rack. @param {Sitting} sitting */
export function isOutOfMoney(sitting) {
  const staked = offersSameBet(sitting) || sum(stakesOf(sitting)) > 0n;
  const [smallest] = chipsFor(sitting.table.rules);
  return phaseOf(sitting) === "betting" && !staked && balanceOf(sitting) < smallest;
}
