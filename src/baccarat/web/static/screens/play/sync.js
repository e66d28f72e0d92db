// Keeping a sitting equal to the server's table. Every change carries an id and ends with a look
// at the server, so the page learns what became of it even if its answer never arrives.

import { notify } from "../../components/notice.js";
import { hasCode, NoAnswer } from "../../lib/api.js";
import { _, prose } from "../../lib/i18n.js";
import { Mistake } from "../../lib/mistakes.js";
import { toStakes } from "../../lib/money.js";
import { findTable, openTable, sitAt, tableInUse } from "../../lib/my-tables.js";
import { serverless } from "../../lib/site.js";
import { changed, inTurn } from "../../lib/state.js";
import { keep } from "./memory.js";
import { outcomeWords } from "./outcomes.js";
import { firstShown, newSitting, tableApi } from "./sitting.js";

/** @import { Change, Seen, Sitting } from "./sitting.js" */

export const COUPS_A_PAGE = 8;

/** Sit at this tab's table, or else at a new one. */
export async function takeSeat() {
  const last = tableInUse();
  const found = last ? await findTable(last) : null;
  if (last && !found) {
    notify(
      serverless
        ? _("This browser no longer has your last table, so a new one was opened.")
        : _("Your last table is not in this server's data folder, so a new one was opened."),
    );
  }
  const token = found ? last : await openTable({});
  sitAt(token);
  const sitting = newSitting(token, found ?? /** @type {Api.Table} */ (await findTable(token)));
  const { pending } = sitting;
  await refresh(sitting);
  if (pending) tellOutcome(pending);
  return sitting;
}

/**
 * @param {Sitting} sitting
 * @param {number} until
 * @returns {Promise<Api.PastCoup[]>}
 */
export async function fetchPastCoups(sitting, until) {
  return (await tableApi(sitting, "GET", `/coups?limit=${COUPS_A_PAGE}&until=${until}`)).coups;
}

/**
 * @param {Sitting} sitting
 * @param {number} serial
 * @param {string} path Of the shoe whose roads are shown.
 * @param {Api.Shoe} [following] If it is not that shoe.
 * @returns {Promise<Seen>}
 */
async function look(sitting, serial, path, following) {
  const get = (/** @type {string} */ rest) => tableApi(sitting, "GET", `/shoes/${rest}`);
  const [shoe, coups] = await Promise.all([get(path), fetchPastCoups(sitting, serial)]);
  const next = following ?? shoe;
  const ended = next.number > 1 ? await get(String(next.number - 1)) : null;
  const earlier = sitting.views?.after;
  const odds = earlier?.serial === serial ? earlier.odds : null;
  const seen = { serial, shoe, next, ended, coups, odds };
  // Not awaited: the cards need not wait for the odds.
  get(`${next.number}/odds?coups=${next.coups}`)
    .then(
      (priced) => (seen.odds = priced),
      () => (sitting.behind = true),
    )
    .then(() => changed(sitting));
  return seen;
}

/**
 * Fetch all, and only then change anything.
 * @param {Sitting} sitting
 */
async function refresh(sitting) {
  const { pending } = sitting;
  // The table alone cannot tell: the request may still be on its way, or the change another tab's.
  if (pending)
    pending.made ??= (await tableApi(sitting, "POST", `/changes/${pending.id}/withdraw`)).made;
  /** @type {Api.Table} */
  const table = await tableApi(sitting, "GET", "");
  /** @type {Api.DealtCoup | null} */
  const last = table.coups ? await tableApi(sitting, "GET", `/coups/${table.coups}`) : null;
  const dealt = pending?.kind === "deal" && pending.made;
  const turned = dealt ? { serial: pending.serial, shown: firstShown(sitting) } : sitting.turned;
  const hidden = last?.serial === turned.serial && turned.shown < last.frames.length;
  const [after, before] = await Promise.all([
    look(sitting, table.coups, String(last?.shoe ?? table.shoe.number), table.shoe),
    hidden && look(sitting, last.serial - 1, `${last.shoe}?coups=${last.number - 1}`),
  ]);

  if (table.coups !== sitting.table.coups) sitting.browsed = null;
  if (after.ended?.number !== sitting.views?.after.ended?.number) sitting.recordNumber = "";
  if (sitting.behind) notify();
  Object.assign(sitting, { table, last, views: { before: before || after, after }, pending: null });
  Object.assign(sitting, { behind: false, gone: false });
  if (dealt) Object.assign(sitting, { turned, stakeSteps: [{}] });
  else if (pending?.kind === "deal") sitting.undealt = table.coups;
  const staked = after.coups.find(({ bets }) => bets.length > 0);
  if (staked) sitting.lastStakes = toStakes(staked.bets.map(({ bet, stake }) => [bet, stake]));
  keep(sitting);
}

/**
 * Say what became of a change whose answer was missed. A coup that was dealt shows that by itself.
 * @param {Change} change
 * @param {unknown} [failure]
 */
function tellOutcome(change, failure) {
  if (change.kind === "deal" && change.made) return;
  const reason = failure instanceof NoAnswer && failure.code !== "offline" ? [failure.message] : [];
  notify(prose([...reason, outcomeWords(change)]));
}

/**
 * Catch up with the server, and say what is known of the pending change.
 * @param {Sitting} sitting
 * @param {unknown} failure Of the action that went before, if it failed.
 */
async function catchUp(sitting, failure) {
  const { pending } = sitting;
  const missed = pending && (pending.made === null || sitting.behind);
  try {
    // Whoever has just stopped waiting does not want to wait again at once.
    if (hasCode(failure, "stopped")) throw failure;
    await refresh(sitting);
    if (missed) tellOutcome(pending, failure);
  } catch (error) {
    sitting.behind = !sitting.gone;
    if (sitting.gone || !pending || !(error instanceof Mistake)) throw error;
    notify(prose([error.message, outcomeWords(pending)]));
  }
  const explained = pending && failure instanceof NoAnswer;
  if (failure && !explained) throw failure;
}

/**
 * Do something, after any earlier actions, and then catch up with the server.
 * @param {Sitting} sitting
 * @param {() => Promise<unknown>} [action]
 */
export function act(sitting, action = async () => {}) {
  sitting.requests++;
  changed(sitting);
  return inTurn(sitting, async () => {
    const [done] = await Promise.allSettled([action()]);
    try {
      await catchUp(sitting, done.status === "rejected" ? done.reason : null);
    } finally {
      sitting.requests--;
      changed(sitting);
    }
  });
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Change the table. A refusal is thrown, and a missing answer is followed up in the notice.
 * Gives whether the change was made and is on show.
 * @param {Sitting} sitting
 * @param {Change["kind"]} kind
 * @param {(query: string) => Promise<unknown>} send Its request must end with the query.
 */
export async function changeTable(sitting, kind, send) {
  /** @type {Change} */
  const change = { id: randomHex(), kind, serial: sitting.table.coups + 1, made: null };
  await act(sitting, async () => {
    if (sitting.pending)
      throw new Mistake(_("This was not sent, because the last change had no answer yet."));
    // Kept first, so that the page can ask about it after a reload.
    keep(Object.assign(sitting, { pending: change, undealt: null }));
    try {
      await send(`?change_id=${change.id}`);
      change.made = true;
    } catch (error) {
      if (!(error instanceof NoAnswer)) change.made = false;
      if (!hasCode(error, "out_of_turn") && !hasCode(error, "seed_needed")) throw error;
      throw new Mistake(
        prose([_("This table has moved on in another tab."), outcomeWords(change)]),
      );
    }
  });
  return Boolean(change.made && !sitting.pending);
}

/** @param {Sitting} sitting */
export function translateSitting(sitting) {
  return act(sitting, async () => {
    const { replay } = sitting;
    if (replay) replay.coup = await tableApi(sitting, "GET", `/coups/${replay.coup.serial}`);
  });
}
