// Keeping a sitting equal to the server's table.

import { notify } from "../../components/notice.js";
import { Refusal } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { inquire } from "../../lib/inquiry.js";
import { Mistake } from "../../lib/mistakes.js";
import { toStakes } from "../../lib/money.js";
import { findTable, myTables, openTable } from "../../lib/my-tables.js";
import { changed } from "../../lib/state.js";
import { bookmarkOf, moveBookmark } from "./memory.js";
import { heldBack, isRevealing, lastEndedShoe, newSitting, tableApi } from "./sitting.js";

/** @import { Sitting } from "./sitting.js" */

export const COUPS_A_PAGE = 8;

/** Sit at the table last used, or else at a new one. */
export async function takeSeat() {
  const [last] = myTables();
  const found = last ? await findTable(last) : null;
  if (last && !found) {
    notify(_("Your last table is not in this server's data folder, so a new one was opened."));
  }
  const token = found ? last : await openTable({});
  const sitting = newSitting(token, found ?? /** @type {Api.Table} */ (await findTable(token)));
  await resume(sitting);
  return sitting;
}

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Take up the table where the server, and then this browser, left it. @param {Sitting} sitting */
async function resume(sitting) {
  const { table } = sitting;
  if (sitting.seedFor !== table.shoe.commitment) {
    // Drawn only now that the commitment is known.
    sitting.seed = randomSeed();
    sitting.seedFor = table.shoe.commitment;
  }
  const bookmark = bookmarkOf(sitting);
  /** @type {Api.DealtCoup | null} */
  const last = table.coups ? await tableApi(sitting, "GET", `/coups/${table.coups}`) : null;
  const dealtHere = last?.serial === bookmark.serial && bookmark.shown > 0;
  const shown = dealtHere ? bookmark.shown : (last?.frames.length ?? 0);
  const current = last && (shown < last.frames.length || last.shoe === table.shoe.number);
  sitting.coup = current ? last : null;
  sitting.shown = current ? shown : 0;
  sitting.replaying = false;
  const undealt = bookmark.serial > table.coups ? Object.entries(bookmark.stakes) : [];
  if (sitting.stakeSteps.length === 1 && undealt.length) sitting.stakeSteps.push(toStakes(undealt));
  await lookBack(sitting);
}

/** @param {Sitting} sitting */
export async function reload(sitting) {
  sitting.table = await tableApi(sitting, "GET", "");
  await resume(sitting);
}

/** Reload if another tab has changed the table. @param {Sitting} sitting */
export async function catchUp(sitting) {
  if (sitting.busy || isRevealing(sitting)) return;
  const now = await tableApi(sitting, "GET", "");
  if (JSON.stringify(now) !== JSON.stringify(sitting.table))
    await act(sitting, () => reload(sitting));
}

/**
 * @param {Sitting} sitting
 * @param {number} until
 * @returns {Promise<Api.PastCoup[]>}
 */
export async function fetchPastCoups(sitting, until) {
  return (await tableApi(sitting, "GET", `/coups?limit=${COUPS_A_PAGE}&until=${until}`)).coups;
}

/** Fetch the roads, past coups and odds, as far as the player has seen. @param {Sitting} sitting */
export async function lookBack(sitting) {
  const { coup, table, odds } = sitting;
  const unseen = heldBack(sitting);
  const mine = ++sitting.lookBacks;
  const [number, dealt] = coup
    ? [coup.shoe, coup.number - (unseen ? 1 : 0)]
    : [table.shoe.number, table.shoe.coups];
  const [shoe, coups] = await Promise.all([
    tableApi(sitting, "GET", `/shoes/${number}?coups=${dealt}`),
    fetchPastCoups(sitting, unseen ? unseen.serial - 1 : table.coups),
  ]);
  if (mine !== sitting.lookBacks) return;
  sitting.seen = { shoe, coups };
  sitting.listed = coups;
  sitting.recordNumber = String(lastEndedShoe(shoe));
  const staked = coups.find((past) => past.bets.length > 0);
  if (staked) sitting.lastStakes = toStakes(staked.bets.map(({ bet, stake }) => [bet, stake]));
  changed(sitting);
  // Not awaited: the next coup need not wait for its odds.
  const pricing = tableApi(sitting, "GET", `/shoes/${shoe.number}/odds?coups=${shoe.coups}`);
  inquire(odds, pricing, (priced) => (odds.priced = priced));
}

/**
 * One change at a time. If another tab got there first, catch up with it.
 * @param {Sitting} sitting
 * @param {() => Promise<void>} change
 */
export async function act(sitting, change) {
  if (sitting.busy) return;
  sitting.busy = true;
  try {
    await change();
  } catch (error) {
    const overtaken =
      error instanceof Refusal && ["out_of_turn", "seed_needed"].includes(error.code);
    if (!overtaken) throw error;
    moveBookmark(sitting, { shown: 0 });
    await reload(sitting);
    throw new Mistake(
      _(
        "This table has moved on in another tab. It is now up to date, and nothing was dealt here.",
      ),
    );
  } finally {
    sitting.busy = false;
    changed(sitting);
  }
}
