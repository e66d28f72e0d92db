// Keeps the page's state in step with the table on the server.
//
// Every change, such as a deal, carries a random id and is followed by a fresh fetch of the table.
// If the change's answer is lost, the page asks the server about that id, so it always learns
// whether the change was made.

import { notify } from "../../components/notice.js";
import { hasCode, NoAnswerError } from "../../lib/api.js";
import { _, prose } from "../../lib/i18n.js";
import { toStakes } from "../../lib/money.js";
import { findTable, openTable, sitAt, tableInUse } from "../../lib/my-tables.js";
import { randomHex } from "../../lib/random.js";
import { serverless } from "../../lib/site.js";
import { changed, enqueue } from "../../lib/state.js";
import { studySeat, tableDealingLike } from "../../lib/study-table.js";
import { UserError } from "../../lib/user-errors.js";
import { outcomeMessage } from "./change-messages.js";
import { saveState } from "./saved-state.js";
import { initialCardsShown, newTableState, tableApi } from "./table-state.js";

/** @import { Change, Snapshot, TableState } from "./table-state.js" */

export const COUPS_PER_PAGE = 8;

/**
 * Load this tab's table, or open a new table if the tab has none.
 * @param {Visit} visit
 */
export async function openTableState({ rules }) {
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
  const state = newTableState(token, found ?? /** @type {Api.Table} */ (await findTable(token)));
  studySeat(token, tableDealingLike(rules, state.table.rules));
  const { pending } = state;
  await refresh(state);
  if (pending) reportOutcome(pending);
  return state;
}

/**
 * @param {TableState} state
 * @param {number} until
 * @returns {Promise<Api.PastCoup[]>}
 */
export async function fetchPastCoups(state, until) {
  return (await tableApi(state, "GET", `/coups?limit=${COUPS_PER_PAGE}&until=${until}`)).coups;
}

/**
 * Fetch the table as it stood after the coup with this serial.
 * @param {TableState} state
 * @param {number} serial
 * @param {string} path The part after `/shoes/` that names the shoe whose roads are shown.
 * @param {Api.Shoe} [following] The shoe of the next coup, if that may be another shoe.
 * @returns {Promise<Snapshot>}
 */
async function fetchSnapshot(state, serial, path, following) {
  const get = (/** @type {string} */ rest) => tableApi(state, "GET", `/shoes/${rest}`);
  const [shoe, coups] = await Promise.all([get(path), fetchPastCoups(state, serial)]);
  const next = following ?? shoe;
  const ended = next.number > 1 ? await get(String(next.number - 1)) : null;
  const earlier = state.snapshots?.after;
  const odds = earlier?.serial === serial ? earlier.odds : null;
  return { serial, shoe, next, ended, coups, odds };
}

/**
 * Ask for a snapshot's odds, which are shown when they arrive. At some tables they are slow, and
 * the static site answers one request at a time, so call this after all the other requests.
 * @param {TableState} state
 * @param {Snapshot} snapshot
 */
function requestOdds(state, snapshot) {
  const { number, coups } = snapshot.next;
  tableApi(state, "GET", `/shoes/${number}/odds?coups=${coups}`)
    .then(
      (priced) => (snapshot.odds = priced),
      () => (state.outOfSync = true),
    )
    .then(() => changed(state));
}

/**
 * Fetch the table again, and settle what became of any pending change. The state is updated only
 * after every request has succeeded, so it never mixes old and new data.
 * @param {TableState} state
 */
async function refresh(state) {
  const { pending } = state;
  // Looking at the table is not enough: the request may still be on its way, or another tab may
  // have made a similar change. Withdrawing the id tells whether the change was made, and stops it
  // from being made later.
  if (pending)
    pending.made ??= (await tableApi(state, "POST", `/changes/${pending.id}/withdraw`)).made;
  /** @type {Api.Table} */
  const table = await tableApi(state, "GET", "");
  /** @type {Api.DealtCoup | null} */
  const last = table.coups ? await tableApi(state, "GET", `/coups/${table.coups}`) : null;
  const dealt = pending?.kind === "deal" && pending.made;
  const turned = dealt ? { serial: pending.serial, shown: initialCardsShown(state) } : state.turned;
  const hidden = last?.serial === turned.serial && turned.shown < last.frames.length;
  const [after, before] = await Promise.all([
    fetchSnapshot(state, table.coups, String(last?.shoe ?? table.shoe.number), table.shoe),
    hidden && fetchSnapshot(state, last.serial - 1, `${last.shoe}?coups=${last.number - 1}`),
  ]);
  // A deal does not change the odds from before it, unless it also showed a new shoe's burn card.
  if (before && !(dealt && before.odds && before.next.coups > 0)) requestOdds(state, before);
  requestOdds(state, after);

  if (table.coups !== state.table.coups) state.browsedShoe = null;
  if (after.ended?.number !== state.snapshots?.after.ended?.number) state.recordNumber = "";
  if (state.outOfSync) notify();
  Object.assign(state, {
    table,
    last,
    snapshots: { before: before || after, after },
    pending: null,
  });
  Object.assign(state, { outOfSync: false, gone: false });
  if (dealt) Object.assign(state, { turned, stakeSteps: [{}] });
  else if (pending?.kind === "deal") state.coupsAtFailedDeal = table.coups;
  const staked = after.coups.find(({ bets }) => bets.length > 0);
  if (staked) state.lastStakes = toStakes(staked.bets.map(({ bet, stake }) => [bet, stake]));
  saveState(state);
}

/**
 * Tell the user what became of a change whose answer was lost. A coup that was dealt needs no
 * message, because its cards appear.
 * @param {Change} change
 * @param {unknown} [failure]
 */
function reportOutcome(change, failure) {
  if (change.kind === "deal" && change.made) return;
  const reason =
    failure instanceof NoAnswerError && failure.code !== "offline" ? [failure.message] : [];
  notify(prose([...reason, outcomeMessage(change)]));
}

/**
 * Refresh the state after an action, and tell the user what is known of any pending change.
 * @param {TableState} state
 * @param {unknown} failure The action's error, if it failed.
 */
async function catchUp(state, failure) {
  const { pending } = state;
  const missed = pending && (pending.made === null || state.outOfSync);
  try {
    // Do not start another request right after the user has pressed "Stop waiting".
    if (hasCode(failure, "stopped")) throw failure;
    await refresh(state);
    if (missed) reportOutcome(pending, failure);
  } catch (error) {
    state.outOfSync = !state.gone;
    if (state.gone || !pending || !(error instanceof UserError)) throw error;
    notify(prose([error.message, outcomeMessage(pending)]));
  }
  const explained = pending && failure instanceof NoAnswerError;
  if (failure && !explained) throw failure;
}

/**
 * Run an action after any earlier ones, and then refresh the state from the server. Without an
 * action, only refresh.
 * @param {TableState} state
 * @param {() => Promise<unknown>} [action]
 */
export function runAndSync(state, action = async () => {}) {
  state.requests++;
  changed(state);
  return enqueue(state, async () => {
    const [done] = await Promise.allSettled([action()]);
    try {
      await catchUp(state, done.status === "rejected" ? done.reason : null);
    } finally {
      state.requests--;
      changed(state);
    }
  });
}

/**
 * Make a change to the table, and return whether it was made and is now shown. If the server
 * refuses it, the error is thrown. If the answer is lost, the notice reports the outcome once it is
 * known.
 * @param {TableState} state
 * @param {Change["kind"]} kind
 * @param {(query: string) => Promise<unknown>} send Sends the request, with `query` at the end of
 *   its path.
 */
export async function changeTable(state, kind, send) {
  /** @type {Change} */
  const change = { id: randomHex(), kind, serial: state.table.coups + 1, made: null };
  await runAndSync(state, async () => {
    if (state.pending)
      throw new UserError(_("This was not sent, because the last change had no answer yet."));
    // Save the change before sending it, so that the page can ask about it after a reload.
    saveState(Object.assign(state, { pending: change, coupsAtFailedDeal: null }));
    try {
      await send(`?change_id=${change.id}`);
      change.made = true;
    } catch (error) {
      if (!(error instanceof NoAnswerError)) change.made = false;
      if (!hasCode(error, "out_of_turn") && !hasCode(error, "seed_needed")) throw error;
      throw new UserError(
        prose([_("This table has moved on in another tab."), outcomeMessage(change)]),
      );
    }
  });
  return Boolean(change.made && !state.pending);
}

/** @param {TableState} state */
export function translateTableState(state) {
  return runAndSync(state, async () => {
    const { replay } = state;
    if (replay) replay.coup = await tableApi(state, "GET", `/coups/${replay.coup.serial}`);
  });
}
