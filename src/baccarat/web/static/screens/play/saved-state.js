// What the browser keeps of a sitting over a reload.

import { api } from "../../lib/api.js";
import { stakesAsText, toStakes } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { recall, remember, thisTab } from "../../lib/storage.js";

/** @import { SavedState, TableState } from "./table-state.js" */

const MAX_NOTED_SHOES = 100;
const MAX_UNDO_STEPS = 200;

/** @param {Record<string, string>} texts */
const parseStakes = (texts) => toStakes(Object.entries(texts));

/**
 * @param {string} token
 * @returns {SavedState}
 */
export function loadSavedState(token) {
  const fresh = { steps: [{}], pending: null, turned: { serial: 0, shown: 0 } };
  const { steps, pending = null, turned } = recall(`tab.${token}`, fresh, thisTab);
  return {
    stakeSteps: steps.map(parseStakes),
    lastStakes: parseStakes(recall(`rebet.${token}`, {})),
    pending,
    turned,
  };
}

/**
 * Whether this tab left the table before it had shown all of the last coup's cards.
 * @param {string} token
 * @param {Api.Table} table
 */
export async function leftMidCoup(token, { coups }) {
  const { pending, turned } = loadSavedState(token);
  if (pending?.kind === "deal" && pending.serial === coups) return true;
  if (!coups || turned.serial !== coups) return false;
  /** @type {Api.DealtCoup} */
  const last = await api("GET", `/table/coups/${coups}`, undefined, token);
  return turned.shown < last.frames.length;
}

/** After a change to the sitting's place. @param {TableState} state */
export function saveState(state) {
  const { token, stakeSteps, lastStakes, pending, turned } = state;
  stakeSteps.splice(1, stakeSteps.length - MAX_UNDO_STEPS);
  const steps = stakeSteps.map(stakesAsText);
  remember(`tab.${token}`, { steps, pending, turned }, thisTab);
  remember(`rebet.${token}`, stakesAsText(lastStakes));
  changed(state);
}

/**
 * By the shoe's number: the commitments that this browser saw, or the seeds that it then gave.
 * @param {TableState} state
 * @param {"noted" | "seeds"} kind
 * @returns {Record<string, string | undefined>}
 */
export function shoeNotes({ token }, kind) {
  return recall(`${kind}.${token}`, {});
}

/**
 * @param {TableState} state
 * @param {"noted" | "seeds"} kind
 * @param {string | undefined} text
 */
export function saveShoeNote(state, kind, text) {
  const noted = [...Object.entries(shoeNotes(state, kind)), [state.table.shoe.number, text]];
  remember(`${kind}.${state.token}`, Object.fromEntries(noted.slice(-MAX_NOTED_SHOES)));
}
