// What the browser keeps of a sitting over a reload.

import { api } from "../../lib/api.js";
import { stakesAsText, toStakes } from "../../lib/money.js";
import { changed } from "../../lib/state.js";
import { recall, remember, thisTab } from "../../lib/storage.js";

/** @import { Place, Sitting } from "./sitting.js" */

const MOST_NOTED = 100;
const MOST_STEPS = 200;

/** @param {Record<string, string>} texts */
const read = (texts) => toStakes(Object.entries(texts));

/**
 * @param {string} token
 * @returns {Place}
 */
export function keptPlace(token) {
  const fresh = { steps: [{}], pending: null, turned: { serial: 0, shown: 0 } };
  const { steps, pending = null, turned } = recall(`tab.${token}`, fresh, thisTab);
  return {
    stakeSteps: steps.map(read),
    lastStakes: read(recall(`rebet.${token}`, {})),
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
  const { pending, turned } = keptPlace(token);
  if (pending?.kind === "deal" && pending.serial === coups) return true;
  if (!coups || turned.serial !== coups) return false;
  /** @type {Api.DealtCoup} */
  const last = await api("GET", `/table/coups/${coups}`, undefined, token);
  return turned.shown < last.frames.length;
}

/** After a change to the sitting's place. @param {Sitting} sitting */
export function keep(sitting) {
  const { token, stakeSteps, lastStakes, pending, turned } = sitting;
  stakeSteps.splice(1, stakeSteps.length - MOST_STEPS);
  const steps = stakeSteps.map(stakesAsText);
  remember(`tab.${token}`, { steps, pending, turned }, thisTab);
  remember(`rebet.${token}`, stakesAsText(lastStakes));
  changed(sitting);
}

/**
 * By the shoe's number: the commitments that this browser saw, or the seeds that it then gave.
 * @param {Sitting} sitting
 * @param {"noted" | "seeds"} kind
 * @returns {Record<string, string | undefined>}
 */
export function notes({ token }, kind) {
  return recall(`${kind}.${token}`, {});
}

/**
 * @param {Sitting} sitting
 * @param {"noted" | "seeds"} kind
 * @param {string | undefined} text
 */
export function note(sitting, kind, text) {
  const noted = [...Object.entries(notes(sitting, kind)), [sitting.table.shoe.number, text]];
  remember(`${kind}.${sitting.token}`, Object.fromEntries(noted.slice(-MOST_NOTED)));
}
