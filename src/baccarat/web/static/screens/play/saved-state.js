// Saves the part of the table's state that must survive a reload. Browsers hold data under these
// keys and property names, so renaming one would lose it.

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
 * Return what was saved for this table, or a fresh start if nothing was.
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
 * Return whether this tab left the table before it had shown all of the last coup's cards.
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

/**
 * Save the state and redraw. Call this after changing any property of `SavedState`.
 * @param {TableState} state
 */
export function saveState(state) {
  const { token, stakeSteps, lastStakes, pending, turned } = state;
  stakeSteps.splice(1, stakeSteps.length - MAX_UNDO_STEPS);
  const steps = stakeSteps.map(stakesAsText);
  remember(`tab.${token}`, { steps, pending, turned }, thisTab);
  remember(`rebet.${token}`, stakesAsText(lastStakes));
  changed(state);
}

/**
 * Return what this browser noted for each shoe number, for use with `baccarat verify`.
 * @param {TableState} state
 * @param {"noted" | "seeds"} kind "noted" gives the server's commitments, and "seeds" the seeds
 *   that this browser sent.
 * @returns {Record<string, string | undefined>}
 */
export function shoeNotes({ token }, kind) {
  return recall(`${kind}.${token}`, {});
}

/**
 * Note the current shoe's commitment or seed. Only the latest shoes' notes are kept.
 * @param {TableState} state
 * @param {"noted" | "seeds"} kind
 * @param {string | undefined} text
 */
export function saveShoeNote(state, kind, text) {
  const noted = [...Object.entries(shoeNotes(state, kind)), [state.table.shoe.number, text]];
  remember(`${kind}.${state.token}`, Object.fromEntries(noted.slice(-MAX_NOTED_SHOES)));
}
