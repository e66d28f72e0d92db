// The state of one table in this tab. The server settles a coup at once; the page only paces
// the cards, and holds back the balance, the roads and the odds until the last one is out.

import { api } from "../../lib/api.js";
import { newInquiry } from "../../lib/inquiry.js";
import { toCents } from "../../lib/money.js";
import { recall } from "../../lib/storage.js";
import { firstChip } from "./chips.js";

/** @import { Inquiry } from "../../lib/inquiry.js" */

/**
 * @typedef {object} Sitting
 * @property {string} token
 * @property {Api.Table} table
 * @property {Api.DealtCoup | null} coup The one on the felt.
 * @property {number} shown How many of its cards are out.
 * @property {boolean} replaying
 * @property {boolean} busy A change is on its way to the server.
 * @property {string} pace
 * @property {bigint} chip The value that a press on a spot adds.
 * @property {Stakes[]} stakeSteps The stakes after each change, so that any can be undone.
 * @property {Stakes} lastStakes For Rebet.
 * @property {string} seed As typed.
 * @property {string} seedFor The commitment that the seed answers.
 * @property {{ shoe: Api.ShoeWithRoads, coups: Api.PastCoup[] } | null} seen As far as shown.
 * @property {number} lookBacks Counted, so that a late answer is dropped.
 * @property {Api.PastCoup[]} listed The page of past coups on show.
 * @property {string} recordNumber The ended shoe to download, as typed.
 * @property {Inquiry & { priced: Api.Odds | null }} odds
 */

/**
 * @param {string} token
 * @param {Api.Table} table
 * @returns {Sitting}
 */
export function newSitting(token, table) {
  return {
    token,
    table,
    coup: null,
    shown: 0,
    replaying: false,
    busy: false,
    pace: recall("pace", "steady"),
    chip: firstChip(table.rules),
    stakeSteps: [{}],
    lastStakes: {},
    seed: "",
    seedFor: "",
    seen: null,
    lookBacks: 0,
    listed: [],
    recordNumber: "",
    odds: { ...newInquiry(), priced: null },
  };
}

/**
 * @param {Sitting} sitting
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function tableApi({ token }, method, path, body) {
  return api(method, `/table${path}`, body, token);
}

/** @param {Sitting} sitting */
export function stakesOf({ stakeSteps }) {
  return stakeSteps[stakeSteps.length - 1];
}

/** @param {Sitting} sitting */
export function frameOf({ coup, shown }) {
  return coup?.frames[shown - 1] ?? null;
}

/** @param {Sitting} sitting */
export function isRevealing({ coup, shown }) {
  return coup !== null && shown < coup.frames.length;
}

/** The coup whose result the rest of the page must not give away yet. @param {Sitting} sitting */
export function heldBack(sitting) {
  return isRevealing(sitting) && !sitting.replaying ? sitting.coup : null;
}

/** @param {Sitting} sitting */
export function phaseOf(sitting) {
  if (isRevealing(sitting)) return "revealing";
  if (sitting.replaying) return "replayed";
  if (sitting.table.shoe.seed !== null) return "betting";
  return sitting.coup ? "ended" : "sealed";
}

/** @param {Sitting} sitting */
export function balanceOf(sitting) {
  return toCents(sitting.table.balance) - toCents(heldBack(sitting)?.net ?? "0");
}

/** Zero while none has ended. @param {Api.Shoe} shoe */
export function lastEndedShoe(shoe) {
  return shoe.ended_by ? shoe.number : shoe.number - 1;
}
